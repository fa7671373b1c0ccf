import { expect, test } from "vitest";
import { button, card, eventually, press, reading } from "./browser.ts";
import { ORDERS, openShop, SHOP } from "./shop.ts";

test("a rule is drawn, with the examples behind it", async () => {
  const { page } = await openShop("grammars", { examples: ORDERS });
  const rule = page.getByRole("list", { name: "Rules" }).getByRole("listitem").first();
  await eventually(() => rule.locator("svg text").allTextContents()).toContain("number");
  await rule.getByText("Examples behind it").click();
  await rule
    .getByText(/Where is order/)
    .first()
    .waitFor();
});

test("many rules are paged and filtered", async () => {
  const { page, server } = await openShop("grammars");
  const rules = Array.from({ length: 45 }, (_, at) => `code ::= "k${at}" [word] (number|"x")+`).join("\n");
  await server.ok("PUT", `${SHOP}/rules`, { rules });
  await page.reload();
  await button(page, "Next").click();
  await page.getByText("21–40 of 45").waitFor();
  await page.getByLabel("Rules that contain").fill("K44");
  await eventually(() => page.locator("svg text").allTextContents()).toEqual(['"k44"', "word", "number", '"x"']);
});

test("an example is found, and forgotten only on a second press", async () => {
  const { page, stored } = await openShop("grammars/examples", { examples: ORDERS });
  await page.getByLabel("Search").fill("kx-4100");
  await eventually(() => reading(card(page, "Your examples"))).toBe("Where is order [order: KX-4100] now");
  await button(page, "Forget").dblclick();
  expect(await stored()).toHaveLength(ORDERS.length);
  await button(page, "Forget for good?").click();
  await page.getByText("No example matches").waitFor();
  expect(await stored()).toHaveLength(ORDERS.length - 1);
});

test("a file of labels is taught", async () => {
  const { page } = await openShop("grammars/examples");
  const buffer = Buffer.from(JSON.stringify({ text: "red kite", label: [[0, 3, "colour"]] }));
  await page.getByLabel("Choose a file").setInputFiles({ name: "doccano.jsonl", mimeType: "text/plain", buffer });
  await eventually(() => reading(card(page, "Your examples"))).toBe("[colour: red] kite");
});

test("a refused terminal stays in the form, and a saved one is in force", async () => {
  const { page, server } = await openShop("grammars/terminals");
  await page.getByLabel("Name", { exact: true }).fill("shade");
  await page.getByLabel("Words and phrases").fill("teal\nsea green = 0.5");
  await page.getByLabel("Pattern").fill("(");
  await press(page, "Enter");
  await page.getByRole("alert").waitFor();
  await page.getByLabel("Pattern").fill("");
  await press(page, "Enter");
  await card(page, "shade").waitFor();
  const { terminals } = await server.ok("GET", `${SHOP}/terminals`);
  const shade = { name: "shade", words: ["teal"], graded: [{ text: "sea green", membership: 0.5 }], own: true };
  expect(terminals).toContainEqual(shade);
});

test("a written rule's fault is named, and a good rule tags at once", async () => {
  const { page } = await openShop("grammars/written");
  const box = page.getByLabel("Rules", { exact: true });
  await box.fill('order ::= "order" [number');
  await button(page, "Save").click();
  await eventually(() => page.getByRole("alert").innerText()).toMatch(/line 1/i);
  await box.fill('order ::= "order" ["#"] number');
  await button(page, "Save").click();
  await page.getByText("Saved.").waitFor();
  await page.getByRole("link", { name: "Try" }).click();
  await page.getByLabel("Text to tag").fill("about order #12 again");
  await eventually(() => reading(card(page, "Tagged"))).toBe("about [order: order #12] again");
});
