import { parentsOf } from "../text/example.ts";
import { codePointLength, utf16Offsets } from "../text/offsets.ts";
import type { Random } from "../text/random.ts";
import type { Example, Span } from "../text/record.ts";

/** The spans that have no fields. */
function leavesOf({ spans }: Example): Span[] {
  const parents = parentsOf(spans);
  return spans.filter((_, index) => parents[index + 1] !== index);
}

/** An example with some of its values replaced by a donor's values of the same types. */
export function withValuesFrom(example: Example, donor: Example, share: number, random: Random): Example {
  const donorUnits = utf16Offsets(donor.text);
  const values = new Map(
    leavesOf(donor).map(({ start, end, label }) => [label, donor.text.slice(donorUnits(start), donorUnits(end))]),
  );
  const toUnits = utf16Offsets(example.text);
  /** Where each replaced value ended, and how far all that follows it has moved. */
  const moves: [end: number, by: number][] = [];
  let text = "";
  let copied = 0;
  for (const { start, end, label } of leavesOf(example)) {
    const value = values.get(label);
    if (value === undefined || !random.chance(share)) continue;
    text += example.text.slice(toUnits(copied), toUnits(start)) + value;
    copied = end;
    moves.push([end, (moves.at(-1)?.[1] ?? 0) + codePointLength(value) - (end - start)]);
  }
  const moved = (offset: number) => offset + (moves.findLast(([end]) => end <= offset)?.[1] ?? 0);
  return {
    text: text + example.text.slice(toUnits(copied)),
    spans: example.spans.map(({ start, end, label }) => ({ start: moved(start), end: moved(end), label })),
  };
}

/** The same example in one letter case. Only ASCII changes, so that offsets hold. */
export function inOneCase({ text, spans }: Example, upper: boolean): Example {
  return {
    text: text.replace(/[a-z]+/gi, (letters) => (upper ? letters.toUpperCase() : letters.toLowerCase())),
    spans,
  };
}
