import { faker } from "@faker-js/faker/locale/en_GB";
import { createModel, type ModelSettings } from "../bundled/models.ts";
import type { Example } from "../text/record.ts";
import { marked, markupOf } from "../text/test-support.ts";
import type { Model } from "./model.ts";

/** Made-up UK addresses with flat fields, some with a name and some without commas. */
export function addresses(count: number, seed: number): Example[] {
  faker.seed(seed);
  const { datatype, helpers, location, number, person } = faker;
  return Array.from({ length: count }, () => {
    const ending = helpers.arrayElement(["Road", "Street", "Lane", "Avenue", "Close"]);
    const fields = [
      ...(datatype.boolean(0.3) ? [`[name ${person.lastName()} ${helpers.arrayElement(["Hotel", "Cafe"])}]`] : []),
      `[number ${number.int({ min: 1, max: 300 })}] [street ${person.lastName()} ${ending}]`,
      `[town ${location.city()}]`,
      `[postcode ${helpers.fromRegExp("[B-H][L-P][1-9] [1-9][D-H][P-U]")}]`,
    ];
    return marked(fields.join(datatype.boolean(0.7) ? ", " : " "));
  });
}

export function taught(examples: readonly (Example | string)[], settings?: ModelSettings): Model {
  const model = createModel(settings);
  for (const example of examples) model.learn(typeof example === "string" ? marked(example) : example);
  return model;
}

export const read = (model: Model, text: string) => markupOf(model.tag(text));

/** Tags the text of each piece of markup, and marks up what was found. */
export const reread = (model: Model, markups: readonly string[]) =>
  markups.map((markup) => read(model, marked(markup).text));

export const shareRight = (model: Model, examples: readonly Example[]) =>
  examples.filter((example) => read(model, example.text) === markupOf(example)).length / examples.length;
