export const number = (value: number) => value.toLocaleString("en");

/** "1 rule", "2,500 rules". */
export const count = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Only certainty is shown as 100%. */
export const percent = (share: number) => `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;

export const grade = (value: number) => value.toFixed(2);

export function shorten(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}
