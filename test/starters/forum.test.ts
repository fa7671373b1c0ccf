import { RE2JS } from "re2js";
import { describe, expect, test } from "vitest";
import { createModel } from "../../src/bundled/models.ts";

const model = createModel({ starter: "forum" });
const found = (text, type, tagger = model) =>
  tagger
    .tag(text)
    .spans.filter(({ label }) => label === type)
    .map((span) => span.text);

describe("questions", () => {
  const questions = [
    // The three in Sharef, Martin and Shen.
    "Can I use an apple with BT Broadband Talk and Softphone",
    "When does BT plan to develop and support a Softphone client for NON windows platforms such as Mac OSX or Linux",
    "What is Softphone and how much does it cost",
    "Is there a charge for keeping my old number",
    "Does the engineer need to come inside the house",
    "Why was I billed twice last month",
    "Has anyone tried the mesh discs in a stone cottage",
    "How do I flatten a nested dictionary without recursion",
    "If I move house, will I keep my number",
    "Which volcano buried Pompeii",
    "What gas do plants give off at night",
    "Who painted the ceiling of the Sistine Chapel",
    "In what year did the Berlin Wall fall",
    "How many chambers does a cow's stomach have",
    "Where is the Kalahari desert",
    "Are you coming to the quiz tonight",
    "Anyone know a good plumber near the station",
  ];
  test.each(questions)("%s", (question) => {
    for (const text of [`${question}?`, question, question.toLowerCase(), `${question.toUpperCase()}?`]) {
      expect(found(text, "question")).toEqual([text]);
    }
  });

  test.each([
    ["Hi, can I pause my contract for a month", ["can I pause my contract for a month"]],
    ["@acme_help when will the shop open again?", ["when will the shop open again?"]],
    ["I moved in last week. How do I set up the line? Thanks.", ["How do I set up the line?"]],
    ["Is it free? Where do I sign up?", ["Is it free?", "Where do I sign up?"]],
    ["I have read the manual. where do I find the reset button\nthanks", ["where do I find the reset button"]],
    ["Why does n't the second loop terminate ?", ["Why does n't the second loop terminate ?"]],
    ["The first month is free?", ["The first month is free?"]],
  ])("the edges in %j", (text, expected) => expect(found(text, "question")).toEqual(expected));

  test.each([
    "What I did was reinstall the whole thing",
    "When I click it, the menu opens on the left",
    "Do not unplug the cable during the update",
    "Will Smith stars in the sequel",
    "I don't know why it takes so long",
    "Any help would be appreciated",
    "Have a look at the second answer",
    "That is how the cache works",
    "What a lovely morning",
    "The manual is at https://example.com/help?page=2",
  ])("not in %j", (text) => {
    expect([...found(text, "question"), ...found(`${text}.`, "question")]).toEqual([]);
  });
});

describe("problems", () => {
  test.each([
    ["the Voyager has stopped receiving signal", "Voyager"],
    ["the router has stopped receiving signal", "router"],
    ["my Quibblo X9 keeps rebooting", "Quibblo X9"],
    ["My kettle won't turn on", "kettle"],
    ["Outlook crashes every time I open an attachment", "Outlook"],
    ["our broadband is really slow in the evenings", "broadband"],
    ["I can't connect to the wifi", "wifi"],
    ["I'm having trouble with my Galaxy S21", "Galaxy S21"],
    ["the printer is not working", "printer"],
  ])("%s", (problem, product) => {
    for (const text of [problem, `Hello all. ${problem}. Can anyone help?`]) {
      const { spans } = model.tag(text);
      expect(found(text, "problem")).toEqual([problem]);
      expect(spans.filter(({ parent }) => spans[parent]?.label === "problem")).toMatchObject([
        { label: "product", text: product },
      ]);
    }
  });

  test.each([
    "My router works perfectly now",
    "I bought a new laptop yesterday",
    "The rain has stopped",
    "My son keeps asking for a puppy",
    "The function returns a list of names",
  ])("not in %j", (text) => expect(found(text, "problem")).toEqual([]));
});

describe("values", () => {
  test.each([
    ["url", "https://example.org/a/b?c=1&d=2"],
    ["url", "www.example.co.uk/help"],
    ["url", "https://en.wikipedia.org/wiki/Mercury_(planet)"],
    ["url", "example.com"],
    ["email", "jo.bloggs+forum@mail.example.org"],
    ["phone", "020 7946 0958"],
    ["phone", "+44 7700 900123"],
    ["phone", "(415) 555-0132"],
    ["phone", "1-800-555-0199"],
    ["date", "3rd March 2021"],
    ["date", "March 3, 2021"],
    ["date", "2021-03-03"],
    ["date", "03/04/2021"],
    ["time", "9:45pm"],
    ["time", "14:05"],
    ["time", "7 am"],
    ["money", "£29.99"],
    ["money", "$1,250"],
    ["money", "40 euros"],
    ["version", "2.14.1"],
    ["version", "v3.2"],
    ["mention", "@help_desk"],
    ["hashtag", "#outage"],
  ])("%s %s, alone and inside other fragments", (label, value) => {
    for (const [text, outer] of [
      [value, undefined],
      [`I wrote down ${value}.`, undefined],
      [`Can you tell me about ${value}?`, "question"],
      [`The app crashes when I type ${value} into it.`, "problem"],
    ]) {
      const { spans } = model.tag(text);
      const values = spans.filter((span) => !["question", "problem", "product"].includes(span.label));
      expect(values, text).toMatchObject([{ label, text: value }]);
      expect(spans[values[0].parent]?.label, text).toBe(outer);
    }
  });

  test("a decimal is a version after a program's name", () => {
    expect(found("I upgraded to Python 3.11 and it took 2.5 hours", "version")).toEqual(["3.11"]);
  });

  test.each([
    "The gateway is 192.168.1.254",
    "I can ping 10.0.0.1 and 8.8.8.8",
    "Option 2 may work",
    "We won 3-1",
    "Put #include <vector> at the top",
    "Order number 48213377 arrived",
    "Open settings.json and call System.out.println",
    "The film is in 1080p at 16:9",
  ])("none in %j", (text) => expect(model.tag(text).spans).toEqual([]));
});

test("every pattern is RE2, so that a user can copy and change it", () => {
  for (const { name, pattern } of model.terminals()) {
    if (pattern) expect(() => RE2JS.compile(pattern), name).not.toThrow();
  }
});
