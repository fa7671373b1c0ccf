/** The part that a character plays in cutting text into tokens. */
export const Role = {
  letter: 1,
  digit: 2,
  /** Belongs to the character before it: accents, joiners, variation selectors, skin tones. */
  mark: 3,
  /** A letter of a script written without spaces, which is a token by itself. */
  ideograph: 4,
  emoji: 5,
  punctuation: 6,
  apostrophe: 7,
  space: 8,
  comma: 9,
  semicolon: 10,
  lineBreak: 11,
} as const;

// The first test that passes decides.
const TESTS: [number, RegExp][] = [
  [Role.lineBreak, /[\t-\r\u0085\u2028\u2029]/],
  [Role.space, /[\s\u200b\u200e\u200f]/],
  [Role.comma, /[,，،]/],
  [Role.semicolon, /[;；؛]/],
  [Role.apostrophe, /['’]/],
  [Role.mark, /[\p{M}\p{Cf}\p{Emoji_Modifier}]/u],
  [Role.digit, /\p{Nd}/u],
  [
    Role.ideograph,
    /(?=[\p{L}\p{Nl}])[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u,
  ],
  [Role.letter, /\p{L}/u],
  [Role.digit, /\p{N}/u],
  [Role.emoji, /[\p{Extended_Pictographic}\p{Regional_Indicator}]/u],
];

const knownRoles = new Uint8Array(0x110000);

export function roleOf(codePoint: number): number {
  return knownRoles[codePoint] || learnRole(codePoint);
}

function learnRole(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  knownRoles[codePoint] = TESTS.find(([, test]) => test.test(character))?.[0] ?? Role.punctuation;
  return knownRoles[codePoint];
}

/** Lower case, without accents, and with one kind of apostrophe: the form in which words are compared. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  // Marks outside this block are vowels or voicing in their scripts, so they stay.
  const bare = lower.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.normalize("NFC").toLowerCase().replaceAll("’", "'");
}
