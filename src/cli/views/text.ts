import { stripVTControlCharacters } from "node:util";
import { paint } from "../output.ts";

/** Rows in aligned columns. The first is the header; numbers go to the right. */
export function table([header, ...rows]: string[][]): string[] {
  return align([header.map((cell) => paint.dim(cell)), ...rows]);
}

/** A cell wider than this sticks out, and does not widen its whole column. */
const WIDEST = 48;

export function align(rows: string[][]): string[] {
  const plain = rows.map((row) => row.map((cell) => stripVTControlCharacters(cell)));
  const columns = (plain[0] ?? []).map((_, column) => {
    const cells = plain.map((row) => row[column]);
    return {
      width: cells.reduce((most, cell) => Math.max(most, Math.min(WIDEST, widthOf(cell))), 0),
      isNumeric: cells.length > 1 && cells.slice(1).every((cell) => /^[\d.,%]*$/.test(cell)),
    };
  });
  return rows.map((row, index) =>
    row
      .map((cell, column) => {
        const padding = " ".repeat(Math.max(0, columns[column].width - widthOf(plain[index][column])));
        return columns[column].isNumeric ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd(),
  );
}

const WIDE = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

function widthOf(text: string): number {
  return [...text.replace(/\p{M}/gu, "").replace(WIDE, "  ")].length;
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function decimal(value: number): string {
  return value.toFixed(2);
}

/** `1 example`, `1,200 examples`. */
export function count(number: number, noun: string): string {
  return `${String(number).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${number === 1 ? "" : "s"}`;
}

/** A word as a POSIX shell needs it. */
export function shellWord(word: string): string {
  return /^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
