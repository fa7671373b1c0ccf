import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createModel } from "../../src/bundled/models.ts";
import { toExample } from "../../src/text/example.ts";
import type { TaggedRecord } from "../../src/text/record.ts";

const FIELD = /\[(\w+) ([^\]]+)\]/g;
const unmarked = (marked: string) => marked.replace(FIELD, "$2").replace("<>", "");

function readKinds(starter: string) {
  const sections = readFileSync(new URL(`${starter}.txt`, import.meta.url), "utf8").split("\n== ");
  return sections.slice(1).map((section) => {
    const [kind, ...lines] = section.trim().split("\n");
    return { kind, cases: lines.map((line) => line.replaceAll("\\n", "\n")) };
  });
}

function wantedSpans(marked: string): string[] {
  return marked.split("<>").flatMap((part) => {
    const fields = [...part.matchAll(FIELD)].map(([, label, text]) => `${label}: ${text}`);
    const address = unmarked(part.slice(part.indexOf("["), part.lastIndexOf("]") + 1));
    return fields.length > 0 ? [`address: ${address}`, ...fields] : [];
  });
}

const foundSpans = ({ spans }: TaggedRecord) => spans.map(({ label, text }) => `${label}: ${text}`);

describe.each(["address-uk", "address-us"])("%s", (starter) => {
  const model = createModel({ starter });

  test.each(readKinds(starter))("$kind", ({ cases }) => {
    for (const marked of cases) expect.soft(foundSpans(model.tag(unmarked(marked)))).toEqual(wantedSpans(marked));
  });

  test("an address keeps its edges wherever it stands in a post", () => {
    const address = starter === "address-uk" ? "8 weir road, balham london sw12 0zz" : "81 weir road, salem or 97301";
    const words = "Thanks to all who came along yesterday , it was a lovely day and we raised plenty".split(" ");
    for (let cut = 3; cut <= words.length; cut++) {
      const { spans } = model.tag(words.toSpliced(cut, 0, address).join(" "));
      expect.soft(spans.filter(({ label }) => label === "address").map(({ text }) => text)).toEqual([address]);
    }
  });
});

test("one correction outweighs the starter for texts of its pattern, and leaves others alone", () => {
  const model = createModel({ starter: "address-us" });
  const fields = { unit: "Berth 7", house_number: "40", street: "Quay Road", city: "Mystic", state: "CT" };
  const spans = Object.entries(fields).map(([label, text]) => ({ label, text }));
  const before = model.tag("12 Elm St, Keene, NH 03431");
  model.learn(toExample({ text: "Berth 7 / 40 Quay Road / Mystic / CT", type: "address", spans }));

  expect(foundSpans(model.tag("Berth 12 / 95 Dock Street / Salem / MA")).slice(1)).toEqual([
    "unit: Berth 12",
    "house_number: 95",
    "street: Dock Street",
    "city: Salem",
    "state: MA",
  ]);
  expect(foundSpans(model.tag(before.text))).toEqual(foundSpans(before));
});
