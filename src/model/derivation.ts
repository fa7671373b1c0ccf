import type { Grammars, Sequence } from "../grammar/grammars.ts";
import type { TextSymbol } from "../terminals/symbol.ts";
import type { Terminals } from "../terminals/terminals.ts";
import { parentsOf } from "../text/example.ts";
import { utf16Offsets } from "../text/offsets.ts";
import type { Example } from "../text/record.ts";

/** What one span adds to its type's grammar. */
export interface Derived {
  type: number;
  /** Its fields, and the terminals of the words round them. */
  sequence: Sequence;
  /** Its text, split at the edges of every span inside it. */
  pieces: string[];
}

export function deriveSpans({ text, spans }: Example, terminals: Terminals, grammars: Grammars): Derived[] {
  const toUnits = utf16Offsets(text);
  const parents = parentsOf(spans);
  const derived: Derived[] = [];

  function derive(): Derived {
    const index = derived.length;
    const sequence: number[] = [];
    const own: Derived = { type: grammars.typeId(spans[index].label), sequence, pieces: [] };
    derived.push(own);
    let at = spans[index].start;
    const deriveUpTo = (end: number) => {
      if (at === end) return;
      const piece = text.slice(toUnits(at), toUnits(end));
      own.pieces.push(piece);
      for (const { fit } of terminals.derive(piece)) sequence.push(fit.terminal);
    };
    while (parents[derived.length] === index) {
      const { start, end } = spans[derived.length];
      deriveUpTo(start);
      const field = derive();
      sequence.push(~field.type);
      own.pieces.push(...field.pieces);
      at = end;
    }
    deriveUpTo(spans[index].end);
    return own;
  }

  while (derived.length < spans.length) derive();
  return derived;
}

/**
 * Taught fragments in which a field's edge cuts a token or a phrase, such as `Apt|5`. Derived whole, such a text has
 * symbols that its fields do not, so scoring also tries the pieces in which it was taught.
 */
export class SplitFragments {
  /** For a fragment's text, its pieces in each example that holds it. */
  readonly splits: Map<string, string[][]>;

  constructor(splits = new Map<string, string[][]>()) {
    this.splits = splits;
  }

  add(pieces: string[], terminals: Terminals): void {
    if (pieces.length < 2) return;
    const text = pieces.join("");
    const keysOf = (parts: string[]) => symbolsOf(parts, terminals).map(({ key, fit }) => `${key} ${fit.id}`);
    if (keysOf([text]).join() !== keysOf(pieces).join())
      this.splits.set(text, [...(this.splits.get(text) ?? []), pieces]);
  }

  remove(pieces: string[]): void {
    const text = pieces.join("");
    const known = this.splits.get(text) ?? [];
    const at = known.findIndex((other) => other.join("\0") === pieces.join("\0"));
    if (at >= 0) known.splice(at, 1);
    if (known.length === 0) this.splits.delete(text);
  }

  /** The symbols of a text: derived whole, then in each way that it was taught. */
  readings(text: string, terminals: Terminals): TextSymbol[][] {
    const taught = new Map(this.splits.get(text)?.map((pieces) => [pieces.join("\0"), pieces]));
    return [[text], ...taught.values()].map((pieces) => symbolsOf(pieces, terminals));
  }
}

const symbolsOf = (pieces: string[], terminals: Terminals) => pieces.flatMap((piece) => terminals.derive(piece));
