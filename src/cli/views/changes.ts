import type { Change } from "../../collection/types.ts";
import { paint, printable } from "../output.ts";
import { align, count } from "./text.ts";

const SHOWN = 20;

/** What teaching or forgetting did to the rules. */
export function changeLines(changes: readonly Change[]): string[] {
  const made = changes.filter(({ operation }) => operation !== "none");
  const rows = made.slice(0, SHOWN).map(({ type, operation, before, after }) => {
    const rules = [before, after].filter((rule) => rule !== null).map(printable);
    return [`  ${type}`, paint.dim(operation), rules.join(paint.dim("  →  "))];
  });
  return [...align(rows), ...(made.length > SHOWN ? [`  and ${count(made.length - SHOWN, "more change")}`] : [])];
}
