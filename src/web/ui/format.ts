export const number = (value: number) => value.toLocaleString("en");

/** "1 rule", "2,500 rules". */
export const count = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Rounds down, so that only certainty is 100%. */
export const percent = (share: number) => `${Math.floor(share * 100 + 1e-9)}%`;

export const grade = (value: number) => value.toFixed(2);

export function shorten(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}
