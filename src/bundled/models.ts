import { readFileSync } from "node:fs";
import { FragtagError } from "../errors.ts";
import { type Foundation, Model, type ModelData } from "../model/model.ts";
import { unpackSnapshot } from "../model/snapshot.ts";
import type { TerminalDefinition } from "../terminals/definition.ts";
import { COMPILED_DATA, GRAMMARS } from "./files.ts";
import { builtinTerminals } from "./terminals.ts";

export const STARTERS: readonly string[] = ["address-uk", "address-us", "forum"];

export interface ModelSettings {
  starter?: string;
  /** The user's own additions and changes. */
  terminals?: TerminalDefinition[];
  /** The user's written rules, which have been accepted before. */
  rules?: string;
}

export const readBuild = () => readFileSync(new URL("build.txt", COMPILED_DATA), "utf8");

export function foundationOf(starter?: string): Foundation {
  const rules = starter === undefined ? "" : readFileSync(new URL(`${starter}/rules.grammar`, GRAMMARS), "utf8");
  return { build: readBuild(), starter, terminals: builtinTerminals(starter), rules };
}

/** A model with no examples of the user's: empty, or a compiled starter. */
export function createModel({ starter, terminals = [], rules = "" }: ModelSettings = {}): Model {
  if (starter !== undefined && !STARTERS.includes(starter)) {
    const problem = `There is no starter ${JSON.stringify(starter)}. The starters are ${STARTERS.join(", ")}.`;
    throw new FragtagError("not-found", problem);
  }
  const compiled = starter && readFileSync(new URL(`${starter}.bin`, COMPILED_DATA));
  const model = new Model(
    foundationOf(starter),
    compiled ? (unpackSnapshot(undefined, compiled) as ModelData) : undefined,
  );
  if (terminals.length > 0) model.setTerminals(terminals);
  if (rules !== "") model.setRules(rules, { accepted: true });
  // This is where every rebuild starts, so there is nothing that it could differ from.
  model.stale = false;
  return model;
}

/** Throws if the snapshot is damaged or from another build; the model must then be learned again from its examples. */
export function restoreModel(snapshot: Uint8Array): Model {
  return modelFrom(unpackSnapshot(readBuild(), snapshot) as ModelData);
}

/** The model that an unpacked snapshot describes. */
export const modelFrom = (data: ModelData) => new Model(foundationOf(data.starter), data);
