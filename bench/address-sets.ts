// The public corpora as addresses with the starters' fields.
import { readFileSync } from "node:fs";
import { Random } from "../src/text/random.ts";
import type { Example, TaggedRecord } from "../src/text/record.ts";

export interface Address {
  text: string;
  fields: Record<string, string>;
}

export function readRows<Row>(path: string): Row[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const NATIONS = ["england", "scotland", "wales", "northernireland"];

function folded(pairs: [string, string][]): string {
  const fields = new Map<string, string>();
  for (const [label, text] of pairs) {
    const value = text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    const key = NATIONS.includes(value) ? "nation" : label;
    fields.set(key, (fields.get(key) ?? "") + value);
  }
  return [...fields].sort().join();
}

/** Every field's letters and digits agree. England and its like may be a state or a country. */
export function fieldsMatch({ spans }: TaggedRecord, { fields }: Address): boolean {
  const found = spans.filter(({ label }) => label !== "address");
  return folded(found.map(({ label, text }) => [label, text])) === folded(Object.entries(fields));
}

function toAddress({ text, spans }: Example, rename?: (label: string) => string | undefined): Address {
  const fields: Record<string, string> = {};
  for (const { start, end, label } of spans) {
    const field = rename?.(label) ?? label;
    const value = [...text].slice(start, end).join("");
    fields[field] = field in fields ? `${fields[field]} ${value}` : value;
  }
  return { text, fields };
}

const PUB_FIELDS: Record<string, string> = { building: "name", suburb: "locality", town: "city" };

export const pubs = (path: string) =>
  readRows<Example>(path).map((row) => toAddress(row, (label) => PUB_FIELDS[label]));

const USADDRESS: [RegExp, string][] = [
  [/^AddressNumber/, "house_number"],
  [/^StreetName/, "street"],
  [/^PlaceName/, "city"],
  [/^StateName/, "state"],
  [/^Zip/, "postcode"],
  [/^CountryName/, "country"],
  [/^(?:LandmarkName|BuildingName|Recipient)/, "name"],
  [/^(?:Occupancy|Subaddress)/, "unit"],
  [/^USPSBox/, "po_box"],
];

/** A corpus with usaddress's labels. A row with a label that no field stands for can only be wrong. */
export const usaddress = (path: string) =>
  readRows<Example>(path).map((row) => toAddress(row, (label) => USADDRESS.find(([from]) => from.test(label))?.[1]));

/** The rows whose coarse street and town fields split plainly: "12 Mill Lane, Horwich" and "Bolton". */
export function restaurants(path: string): Address[] {
  return readRows<Example>(path).flatMap((row) => {
    const { text, fields } = toAddress(row);
    const { street_address: lines = "", town = "", ...rest } = fields;
    const parts = /^(\d+[a-z]?(?:-\d+)?),? ([a-z' .]+)(?:, ([a-z' .-]+))?, ([a-z' .-]+)$/i.exec(`${lines}, ${town}`);
    if (!parts) return [];
    const [, house_number, street, locality, city] = parts;
    // In a row typed without commas, the second line is run into the street.
    if (/\b(?:road|street|lane|rd|avenue) ./i.test(street) || /\b(?:road|street|lane)$/i.test(locality)) return [];
    return [{ text, fields: { ...rest, house_number, street, ...(locality && { locality }), city } }];
  });
}

/** UK addresses typed as the US test set is: lower case, no name, one comma, and at times a floor or a country. */
export function asMapData(addresses: Address[]): Address[] {
  const random = new Random(1);
  return addresses
    .filter(({ fields }) => fields.house_number && fields.city)
    .map(({ fields: { house_number, street, locality, city, postcode } }) => {
      const lines = [
        { house_number, street, unit: random.chance(0.2) && String(1 + random.below(3)) },
        { locality, city, postcode: random.chance(0.85) && postcode },
        { country: random.chance(0.2) && ["uk", "gb", "england"][random.below(3)] },
      ].map((line) => Object.entries(line).filter((entry): entry is [string, string] => Boolean(entry[1])));
      const typed = lines.map((line) => line.map(([, value]) => value).join(" ")).filter(Boolean);
      return { text: typed.join(", ").toLowerCase(), fields: Object.fromEntries(lines.flat()) };
    });
}

const LEAD_INS = ["at", "to", "my address is", "send it to", "we are at", "from", "Address:"];

/** Each address between two posts after a lead-in, or (`anywhere`) dropped between any two words of one post. */
export function insidePosts(addresses: Address[], posts: string[], anywhere: boolean) {
  const random = new Random(2);
  const pick = (items: string[]) => items[random.below(items.length)];
  return addresses.map(({ text: address }) => {
    const words = pick(posts).split(" ");
    const cut = random.below(words.length + 1);
    const [before, after] = anywhere
      ? [words.slice(0, cut).join(" "), words.slice(cut).join(" ")]
      : [`${words.join(" ")} ${pick(LEAD_INS)}`, pick(posts)];
    return { text: `${before} ${address}${anywhere ? "" : pick([".", "", ","])} ${after}`.trim(), address };
  });
}
