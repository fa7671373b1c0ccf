import type { Example } from "../../src/text/record.ts";

const NAMES = ["Mill", "Church", "Old Station", "Park", "Victoria", "Orchard", "Kings", "Water", "New Bridge"];
const ENDINGS = ["Lane", "Road", "Street", "Close", "Avenue"];
const TOWNS = ["Ipswich", "Leeds", "Hull", "Bath", "Milton Keynes", "York", "Derby"];

/** A made-up address with its fields. Each number gives a different text. */
export function address(number: number): Example {
  const fields = [
    ["house_number", `${number + 1}`],
    ["street", `${NAMES[number % NAMES.length]} ${ENDINGS[number % ENDINGS.length]}`],
    ["city", TOWNS[number % TOWNS.length]],
    ["postcode", `${["IP", "LS", "B"][number % 3]}${1 + (number % 23)} ${number % 10}${["AB", "TW"][number % 2]}`],
  ].slice(number % 11 === 10 ? 1 : 0);
  if (number % 11 === 10) fields.unshift(["unit", `Flat ${number}`]);
  let text = "";
  const spans = fields.map(([label, value], index) => {
    if (index > 0) text += index > 1 && number % 4 === 0 ? ", " : " ";
    text += value;
    return { start: text.length - value.length, end: text.length, label };
  });
  return { text, spans: [{ start: 0, end: text.length, label: "address" }, ...spans] };
}

export function addresses(count: number, from = 0): Example[] {
  return Array.from({ length: count }, (_, index) => address(from + index));
}

/** Texts unlike any address above, on which even slightly different weights give different confidences. */
export const PROBES = ["Rose Cottage Long Melford", "see you at 4 Pond Way tomorrow", "Unit 9 Hull", "77 77 Kings"];

export const toNdjson = (items: readonly unknown[]) => items.map((item) => `${JSON.stringify(item)}\n`).join("");

export const fromNdjson = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
