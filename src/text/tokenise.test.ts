import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codePointOffsets, utf16Offsets } from "./offsets.ts";
import { awkwardText } from "./test-support.ts";
import { fold, Gap, TokenCursor, tokenise } from "./tokenise.ts";

const piecesOf = (text: string) => tokenise(text).map(({ start, end }) => text.slice(start, end));

describe("tokenise", () => {
  test.each([
    ["an address", "12a, Elm St.; IP1\t3BX", ["12a", "Elm", "St", ".", "IP1", "3BX"]],
    ["accents", "Café Zoë", ["Café", "Zoë"]],
    ["combining marks", "Cafe\u0301 Zoe\u0308's", ["Cafe\u0301", "Zoe\u0308's"]],
    ["apostrophes", "O'Neil’s 'inn' 90's", ["O'Neil’s", "'", "inn", "'", "90", "'", "s"]],
    ["emoji", "ok👍🏽👨‍👩‍👧❤️x", ["ok", "👍🏽", "👨‍👩‍👧", "❤️", "x"]],
    ["flags", "🇬🇧🇫🇷🇩", ["🇬🇧", "🇫🇷", "🇩"]],
    ["lone surrogates", "a\ud83db \udc00", ["a", "\ud83d", "b", "\udc00"]],
    ["Chinese", "北京市12号，𠮷", ["北", "京", "市", "12", "号", "𠮷"]],
    ["Japanese", "東京タワーへ", ["東", "京", "タ", "ワ", "ー", "へ"]],
    ["Thai", "ที่นี่", ["ที่", "นี่"]],
    ["Hindi", "नई दिल्ली ११", ["नई", "दिल्ली", "११"]],
    ["Arabic", "شارع النيل، ١٢", ["شارع", "النيل", "١٢"]],
    ["only separators", " ,;\n\u00a0\u200b", []],
  ])("cuts %s", (_, text, pieces) => {
    expect(piecesOf(text)).toEqual(pieces);
  });

  test("gives kinds and UTF-16 offsets", () => {
    expect(tokenise("😀 Elm 12 4b!")).toEqual([
      { start: 0, end: 2, kind: "emoji" },
      { start: 3, end: 6, kind: "letters" },
      { start: 7, end: 9, kind: "digits" },
      { start: 10, end: 12, kind: "mixed" },
      { start: 12, end: 13, kind: "punctuation" },
    ]);
  });

  test("names a gap by its strongest separator", () => {
    const gaps: number[] = [];
    for (const cursor = new TokenCursor("a b,c, d ,; e,\nf"); cursor.next(); ) gaps.push(cursor.gap);
    expect(gaps).toEqual([Gap.none, Gap.space, Gap.bareComma, Gap.comma, Gap.semicolon, Gap.lineBreak]);
  });

  test("leaves only separators between tokens, and never splits a code point", () => {
    const separators = /^[\s,，،;；؛\u0085\u200b\u200e\u200f]*$/;
    const check = (text: string) => {
      const [toPoints, toUnits] = [codePointOffsets(text), utf16Offsets(text)];
      let at = 0;
      for (const { start, end } of tokenise(text)) {
        expect(at <= start && start < end).toBe(true);
        expect(text.slice(at, start)).toMatch(separators);
        expect([...text].slice(toPoints(start), toPoints(end)).join("")).toBe(text.slice(start, end));
        expect(toUnits(toPoints(end))).toBe(end);
        expect(piecesOf(text.slice(start, end))).toHaveLength(1);
        at = end;
      }
      expect(text.slice(at)).toMatch(separators);
    };
    fc.assert(fc.property(awkwardText, check), { seed: 1, numRuns: 500 });
  });
});

test("fold drops case and accents, and keeps the marks that are vowels or voicing", () => {
  expect(["CAFÉ", "Cafe\u0301", "O’Neil", "ＡＢ１", "दिल्ली", "が"].map(fold)).toEqual([
    "cafe",
    "cafe",
    "o'neil",
    "ab1",
    "दिल्ली",
    "が",
  ]);
});
