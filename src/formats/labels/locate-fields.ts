import { codePointOffsets } from "../../text/offsets.ts";
import type { Span } from "../../text/record.ts";
import { invalid } from "../json.ts";
import { FILE_LIMITS } from "../rows.ts";
import { findValue, type Place, toSearchable } from "./find-value.ts";

export interface FieldValue {
  label: string;
  value: string;
}

/** Bounds the search, which is exponential in the number of values that occur more than once. */
const MAX_STEPS = 200_000;
/** Bounds the number of values times the text's length. */
const MAX_SCANNED = 5_000_000;
const TOO_COMMON = "Its values occur too often in the text to be placed. Give their offsets.";

/** The faults of a placement, worst first. */
const Penalty = { nested: 1e9, insideToken: 1e6, respelled: 1e3, disordered: 1 } as const;

/**
 * Finds each value in the text. Where one occurs twice (`12 London Road, London`), the best placement has the fewest
 * values inside others, then keeps closest to their spelling and order. A missing value or a tie throws.
 */
export function locateFields(text: string, given: readonly FieldValue[]): Span[] {
  const searchable = toSearchable(text);
  const values = given.filter(({ value }) => value.trim() !== "");
  if (values.length > FILE_LIMITS.values || values.length * text.length > MAX_SCANNED) {
    throw invalid(`${values.length} values are too many to locate in a text of this length. Give their offsets.`);
  }
  let found = 0;
  const fields = values.map((field, order) => {
    const places = findValue(searchable, field.value);
    if (places.length === 0) throw invalid(`The ${describe(field)} is not in the text.`);
    found += places.length;
    if (found > MAX_STEPS) throw invalid(TOO_COMMON);
    return { ...field, order, places };
  });
  fields.sort((a, b) => a.places.length - b.places.length);

  const chosen: Place[] = [];
  let best: { places: Place[]; penalty: number; rival?: Place[] } = { places: [], penalty: Number.MAX_VALUE };
  let steps = 0;

  function search(penalty: number): void {
    if (penalty > best.penalty) return;
    const field = fields[chosen.length];
    if (!field) {
      if (penalty < best.penalty) best = { places: [...chosen], penalty };
      else best.rival = [...chosen];
      return;
    }
    for (const place of field.places) {
      steps += chosen.length + 1;
      if (steps > MAX_STEPS) throw invalid(TOO_COMMON);
      let added = (place.exact ? 0 : Penalty.respelled) + (place.insideToken ? Penalty.insideToken : 0);
      for (const [index, other] of chosen.entries()) {
        added += pairPenalty(place, other, field.order < fields[index].order, field.label === fields[index].label);
      }
      chosen.push(place);
      search(penalty + added);
      chosen.pop();
    }
  }
  search(0);

  const { places, rival } = best;
  if (places.length < fields.length) throw invalid("Its values overlap one another in the text.");
  const unsure = rival && fields.find((_, index) => rival[index] !== places[index]);
  if (unsure) throw invalid(`The ${describe(unsure)} is in the text more than once, and either place fits.`);
  const toCodePoints = codePointOffsets(text);
  return fields
    .map(({ label, order }, index) => ({ ...places[index], label, order }))
    .sort((a, b) => a.order - b.order)
    .map(({ start, end, label }) => ({ start: toCodePoints(start), end: toCodePoints(end), label }));
}

function pairPenalty(place: Place, other: Place, comesFirst: boolean, sameLabel: boolean): number {
  if (place.end <= other.start) return comesFirst ? 0 : Penalty.disordered;
  if (other.end <= place.start) return comesFirst ? Penalty.disordered : 0;
  const nests = (place.start - other.start) * (place.end - other.end) <= 0;
  return nests && !sameLabel ? Penalty.nested : Number.POSITIVE_INFINITY;
}

function describe({ label, value }: FieldValue): string {
  return `${label} ${JSON.stringify(value.trim().slice(0, 80))}`;
}
