import { expect, test } from "vitest";
import { builtinTerminals } from "../bundled/terminals.ts";
import { Cuts } from "./cuts.ts";

test.each([
  ["Apt|5", "apt|12 B12"],
  ["5|kg", "250|kg 5g"],
  ["a|1 b|1 c|1", "zz9"],
  ["a|1 b|1 c|1 d|1", "zz|9"],
  ["haupt|weg see|weg", "see|weg bergweg"],
  ["haupt|weg see|weg alt|weg", "berg|weg"],
  ["31|12", "20|20 123"],
])("the cuts %s give %s", (lessons, expected) => {
  const cuts = new Cuts();
  for (const lesson of lessons.split(" ")) cuts.learn(lesson.replace("|", ""), lesson.indexOf("|"));
  const { words } = builtinTerminals().scan(expected.replaceAll("|", ""), cuts.cutter);
  expect(words.map(({ raw }) => raw)).toEqual(expected.split(/[| ]/));
});
