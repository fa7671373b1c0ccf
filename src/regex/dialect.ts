import type { Flavor } from "./result.ts";

/** A set of characters. Each member is one character or the name of a class. */
export interface CharSet {
  readonly key: string;
  readonly members: readonly string[];
  readonly negated: boolean;
  /** One bit for each character that the dialect knows, for tests of overlap. */
  readonly mask: bigint;
  /** Roughly log2 of its size. */
  readonly freedom: number;
}

export const DIGIT = "\\d";
export const WORD = "\\w";
export const SPACE = "\\s";
export const DASHES = "\u2010-\u2015";
/** The class that `.` leaves out. */
export const LINE_BREAK = "line break";

export const isClass = (member: string): boolean => member.length > 2 || (member.length === 2 && member[0] === "\\");

const ASCII_CLASSES = { [DIGIT]: "0-9", [WORD]: "\\w", [SPACE]: " \\t-\\r", [LINE_BREAK]: "\\n" };

/** What each engine means by the shorthand classes, written for JavaScript. */
const SHORTHANDS: Record<Flavor, Record<string, string>> = {
  js: { ...ASCII_CLASSES, [SPACE]: "\\s", [LINE_BREAK]: "\\n\\r\\u2028\\u2029" },
  java: { ...ASCII_CLASSES, [LINE_BREAK]: "\\n\\r\\x85\\u2028\\u2029" },
  re2: { ...ASCII_CLASSES, [SPACE]: " \\t\\n\\f\\r" },
  python: {
    ...ASCII_CLASSES,
    [DIGIT]: "\\p{Nd}",
    [WORD]: "\\p{L}\\p{N}_",
    [SPACE]: "\\p{White_Space}\\x1c-\\x1f",
  },
  pcre: {
    ...ASCII_CLASSES,
    [DIGIT]: "\\p{Nd}",
    [WORD]: "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}",
    [SPACE]: "\\p{White_Space}",
  },
};

const ASCII_RANGES = ["a-f", "A-F", "a-z", "A-Z"];
const PROPERTIES = ["\\p{Nd}", "\\p{Lu}", "\\p{Ll}", "\\p{L}", "\\p{M}", "\\p{Pd}"];
/** Dashes; Latin, Greek, Cyrillic, Hebrew, Arabic, hiragana, katakana, Han, Hangul; the blocks from Devanagari to Lao. */
const SCRIPT_RANGES = [
  DASHES,
  ...["À-ž", "Ά-ώ", "А-Я", "а-я", "Ѐ-ӿ", "א-ת", "\u0600-\u06ff", "ぁ-ゖ", "ァ-ー", "一-\u9fff", "가-힣"],
  ...Array.from({ length: 12 }, (_, block) => String.fromCharCode(0x900 + block * 128, 45, 0x97f + block * 128)),
];
const CLASS_SIZES = new Map([
  [DIGIT, 10],
  ["\\p{Nd}", 11],
  [SPACE, 2],
  [WORD, 63],
  ["\\p{L}", 56],
  ["a-f", 6],
  ["A-F", 6],
  [DASHES, 1],
  ["\\p{Pd}", 2],
]);
const PRINTABLE = 96;
/** Stand-ins for the characters that no example shows: each class has one, and so does each overlap of two. */
const UNSEEN = `éÉ٣२\u0301\u00a0\u0085\u2028€\u2e3a${SCRIPT_RANGES.join("")}`;

/** What a flavor can say about one set of texts, and what its classes mean. It also interns character sets. */
export class Dialect {
  readonly flavor: Flavor;
  readonly hasLookarounds: boolean;
  /** Java changed the meaning of `\b` outside ASCII in version 19. */
  readonly hasBoundary: boolean;
  /** Java looks behind by UTF-16 units, so it can see half of an emoji. */
  readonly splitsPairsBehind: boolean;
  readonly multiline: boolean;
  readonly isAscii: boolean;
  readonly #classes = new Map<string, RegExp>();
  readonly #bits = new Map<string, bigint>();
  readonly #memberMasks = new Map<string, bigint>();
  readonly #classesOf = new Map<string, string[]>();
  readonly #sets = new Map<string, CharSet>();

  constructor(flavor: Flavor, texts: readonly string[]) {
    this.flavor = flavor;
    const shorthands = SHORTHANDS[flavor];
    const names = [...ASCII_RANGES, ...Object.keys(shorthands), ...SCRIPT_RANGES];
    for (const name of flavor === "python" ? names : [...names, ...PROPERTIES]) {
      this.#classes.set(name, new RegExp(`[${shorthands[name] ?? name}]`, "u"));
    }
    const seen = new Set<string>();
    for (const text of texts) for (const [char] of text.matchAll(/[^ -~]/gu)) seen.add(char);
    const unusual = [...seen].join("");
    this.hasLookarounds = flavor !== "re2";
    this.hasBoundary = flavor !== "java" || !/[\p{L}\p{M}\p{Nd}]/u.test(unusual);
    this.splitsPairsBehind = flavor === "java" && /[\ud800-\udfff]/.test(unusual);
    this.multiline = [...seen].some((char) => this.memberHas(LINE_BREAK, char));
    this.isAscii = !/\P{ASCII}/u.test(unusual);
    for (let code = 0; code < 128; code++) this.#bit(String.fromCharCode(code));
    for (const char of UNSEEN) this.#bit(char);
  }

  memberHas(member: string, char: string): boolean {
    return isClass(member) ? this.classesOf(char).includes(member) : member === char;
  }

  has(set: CharSet, char: string): boolean {
    return set.members.some((member) => this.memberHas(member, char)) !== set.negated;
  }

  /** The classes that hold a character. */
  classesOf(char: string): readonly string[] {
    let names = this.#classesOf.get(char);
    if (!names) {
      names = [...this.#classes].filter(([, test]) => test.test(char)).map(([name]) => name);
      this.#classesOf.set(char, names);
    }
    return names;
  }

  knowsClass(name: string): boolean {
    return this.#classes.has(name);
  }

  /** The set of these members, less any that another one covers. */
  set(members: readonly string[], negated = false): CharSet {
    const asked = `${negated ? "^" : "="}${members.join("\0")}`;
    let set = this.#sets.get(asked);
    if (!set) {
      set = this.#intern([...new Set(members)].sort(), negated);
      this.#sets.set(asked, set);
    }
    return set;
  }

  get dot(): CharSet {
    return this.set([LINE_BREAK], true);
  }

  #intern(distinct: string[], negated: boolean): CharSet {
    const covers = (outer: string, inner: string): boolean =>
      isClass(inner) ? isClass(outer) && (this.#mask(inner) & ~this.#mask(outer)) === 0n : this.memberHas(outer, inner);
    const members = distinct.filter(
      (member, at) =>
        !distinct.some(
          (other, index) => index !== at && covers(other, member) && (index < at || !covers(member, other)),
        ),
    );
    const name = `${negated ? "^" : "="}${members.join("\0")}`;
    const known = this.#sets.get(name);
    if (known) return known;
    // Leaving out a character that shares its bit leaves the others with that bit in.
    const masked = negated ? members.filter((member) => isClass(member) || member < "\x80") : members;
    const listed = masked.reduce((mask, member) => mask | this.#mask(member), 0n);
    const size = members.reduce((sum, member) => sum + (isClass(member) ? (CLASS_SIZES.get(member) ?? 26) : 1), 0);
    const set = {
      key: `[${this.#sets.size}]`,
      members,
      negated,
      mask: negated ? ~listed : listed,
      freedom: Math.log2(negated ? Math.max(30, PRINTABLE - (members[0] === LINE_BREAK ? 0 : size)) : size),
    };
    this.#sets.set(name, set);
    return set;
  }

  /** A character without a bit of its own shares that of a stand-in in the same classes, so overlaps are never missed. */
  #mask(member: string): bigint {
    let mask = this.#memberMasks.get(member);
    if (mask === undefined) {
      mask = 0n;
      const known = [...this.#bits];
      if (isClass(member)) {
        for (const [char, bit] of known) if (this.memberHas(member, char)) mask |= bit;
      } else if (member < "\x80") {
        mask = this.#bit(member);
      } else {
        const classes = this.classesOf(member);
        const shared = (char: string): number => this.classesOf(char).filter((name) => classes.includes(name)).length;
        const standIns = known.filter(([char]) => char >= "\x80");
        const exact = standIns.find(([char]) => this.classesOf(char).join() === classes.join());
        for (const [char, bit] of exact ? [exact] : standIns) if (exact || shared(char) > 0) mask |= bit;
      }
      this.#memberMasks.set(member, mask);
    }
    return mask;
  }

  #bit(char: string): bigint {
    if (!this.#bits.has(char)) this.#bits.set(char, 1n << BigInt(this.#bits.size));
    return this.#bits.get(char) as bigint;
  }
}
