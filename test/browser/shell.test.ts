import { expect, test } from "vitest";
import { startServer } from "../support/server.ts";
import { button, card, downloadedText, editor, eventually, openPage, press } from "./browser.ts";
import { fillShop, ORDERS, openShop, SHOP } from "./shop.ts";

const WRITE_TOKEN = "write-0123456789abcdef";
const READ_TOKEN = "read-0123456789abcdef";

test("a server with tokens asks for one, and a read-only token cannot save", async () => {
  const server = await startServer({ env: { FRAGTAG_TOKEN: WRITE_TOKEN, FRAGTAG_READ_TOKEN: READ_TOKEN } });
  await fillShop(server, { queued: ["hello"] }, { authorization: `Bearer ${WRITE_TOKEN}` });
  const page = await openPage(`${server.url}/#/shop/review`);
  const signIn = async (token: string) => {
    await page.getByLabel("Token", { exact: true }).fill(token);
    await press(page, "Enter");
  };

  await signIn("not-the-right-token");
  await page.getByText("The token is not valid.").waitFor();
  await signIn(READ_TOKEN);
  await page.getByText("Read-only", { exact: true }).waitFor();
  expect(await button(page, "Accept").isDisabled()).toBe(true);

  await button(page, "Sign out").click();
  await signIn(WRITE_TOKEN);
  await editor(page).waitFor();
  await page.reload();
  await button(page, "Accept").click();
  await page.getByText("The queue is empty").waitFor();
  expect(page.url() + (await page.evaluate(() => JSON.stringify(localStorage)))).not.toContain(WRITE_TOKEN);
});

test("a collection is remembered, exported and deleted", async () => {
  const { page, server } = await openShop("try", { examples: ORDERS });
  await eventually(() => page.title()).toBe("Try · shop · fragtag");
  await page.goto(server.url);
  await eventually(() => page.getByLabel("Collection", { exact: true }).inputValue()).toBe("shop");

  await button(page, "Manage").click();
  expect(await downloadedText(page, button(page, "Export"))).toContain(ORDERS[0].text);
  await button(page, "Delete collection").click();
  await button(page, "Erase it and your 12 examples?").click();
  await eventually(() => page.title()).toBe("Try · address-uk · fragtag");
  expect((await server.send("GET", SHOP)).status).toBe(404);

  await page.goto(`${server.url}/#/shop/try`);
  await page.getByText("There is no collection “shop”").waitFor();
});

test("no screen is wider than a phone, even with long words", async () => {
  const long = "W".repeat(90);
  const examples = [...ORDERS, { text: `${long} 1 2 3 4 5 6 7 8`, type: long }];
  const options = { examples, queued: [`${long} 9`], viewport: { width: 360, height: 740 } };
  const { page, server } = await openShop("try", options);
  await page.getByLabel("Text to tag").fill(`${long} 1 2 3 4 5 6 7 8`);
  const screens = {
    try: card(page, "Why"),
    review: editor(page),
    [`grammars/rules/${long}`]: page.locator(".railroad"),
    "grammars/examples": page.getByRole("list", { name: "Examples" }),
    "grammars/terminals/word": card(page, "word"),
    "grammars/written": page.getByLabel("Rules", { exact: true }),
    [`regex/${long}`]: button(page, "Start the search"),
  };
  for (const [screen, content] of Object.entries(screens)) {
    await page.goto(`${server.url}/#/shop/${screen}`);
    await content.waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBe(360);
  }
});

test("the theme follows the system until it is switched", async () => {
  const { page } = await openShop("try", { colorScheme: "dark" });
  const redOfPage = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)?.[0]));
  await eventually(redOfPage).toBeLessThan(50);
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await eventually(redOfPage).toBeGreaterThan(200);
});

test("/docs shows the API reference, from this server alone", async () => {
  const server = await startServer();
  const page = await openPage(`${server.url}/docs`);
  await page.getByText("List the collections and the starters").click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByRole("button", { name: "Execute" }).click();
  await page.locator(".live-responses-table").getByText('"address-uk"').first().waitFor();
});
