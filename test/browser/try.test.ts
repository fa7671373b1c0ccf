import { expect, test } from "vitest";
import { startServer } from "../support/server.ts";
import { button, card, downloadedText, editor, eventually, openPage, press, reading } from "./browser.ts";
import { ORDERS, openShop, SHOP } from "./shop.ts";

test("a first visit shows a starter's sample with nested spans, and stores nothing", async () => {
  const server = await startServer();
  const page = await openPage(server.url);
  await eventually(() => reading(card(page, "Tagged"))).toMatch(/\[address: .*\[postcode: IP1 1TW\]/);

  await page.getByRole("table", { name: "Spans" }).getByRole("button", { name: "street" }).press("Enter");
  await eventually(() => card(page, "Why").innerText()).toMatch(/street.*Membership.*streetending.*Closest rule/s);
  const { collections } = await server.ok("GET", "/v1/collections");
  expect(collections.filter(({ stored }) => stored)).toEqual([]);
});

test("a correction fixes a similar text, and undo takes that back", async () => {
  const server = await startServer();
  const page = await openPage(server.url);
  await button(page, "New").click();
  await page.getByLabel("Name").fill("shop");
  await press(page, "Enter");
  await page.getByText("This collection knows nothing yet").waitFor();
  const tagged = () => reading(card(page, "Tagged"));
  const box = page.getByLabel("Text to tag");

  await box.fill("Where is order KX-4100 now");
  await eventually(tagged).toBe("Where is order KX-4100 now");
  await press(page, "Escape", "c", "End", "ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft", "n");
  await page.keyboard.type("order");
  await press(page, "Enter", "Enter");
  await eventually(() => card(page, "What it learned").innerText()).toMatch(/Saved.*order add/s);

  await box.fill("Where is order PD-5230 now");
  await eventually(tagged).toBe("Where is order [order: PD-5230] now");
  await button(page, "Undo last save").click();
  await eventually(tagged).toBe("Where is order PD-5230 now");
  expect((await server.ok("GET", SHOP)).examples).toBe(0);
});

test("emoji do not shift spans, and markup in a text or a label stays text", async () => {
  const { page, stored } = await openShop("try");
  const before = "👩‍👩‍👧 🇬🇧 <img src=x> 𠮷 ";
  await page.getByLabel("Text to tag").fill(`${before}red kite 🎉`);
  await eventually(() => reading(card(page, "Tagged"))).toContain("kite");
  await button(page, "Correct").click();
  await editor(page).getByText("red").dragTo(editor(page).getByText("kite"));
  await page.getByLabel("New type").fill("<b>__proto__");
  await press(page, "Enter", "Enter");

  await eventually(() => reading(card(page, "Tagged"))).toBe(`${before}[<b>__proto__: red kite] 🎉`);
  const start = [...before].length;
  expect((await stored())[0].spans).toEqual([{ start, end: start + 8, label: "<b>__proto__" }]);
  expect(await page.locator("main img, main b").count()).toBe(0);
});

test("a file is tagged and downloaded, and its doubtful rows go to review", async () => {
  const { page } = await openShop("try");
  const buffer = Buffer.from("ticket,message\n1,Where is my parcel\n2,It came broken\n");
  await page.getByLabel("Choose a file").setInputFiles({ name: "tickets.csv", mimeType: "text/csv", buffer });
  await eventually(() => page.getByRole("alert").innerText()).toMatch(/ticket.*message/);
  await page.getByLabel("Column").fill("message");
  await press(page, "Enter");

  expect(await downloadedText(page, button(page, "Download CSV"))).toMatch(/ticket,message.*\n2,It came broken/s);
  await button(page, "Send 2 doubtful rows to review").click();
  await page.getByRole("link", { name: "Review 2" }).waitFor();
  await eventually(() => reading(editor(page))).toBe("Where is my parcel");
});

test("a dropped file is tagged, and its bad rows are named", async () => {
  const { page } = await openShop("try", { examples: ORDERS });
  const lines = `${JSON.stringify({ text: ORDERS[0].text })}\n{broken\n`;
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], "tickets.jsonl"));
    return transfer;
  }, lines);
  await card(page, "Text").dispatchEvent("drop", { dataTransfer });
  await eventually(() => reading(card(page, "tickets.jsonl"))).toBe("Where is order [order: KX-4100] now");
  await page.getByText(/^Line 2: /).waitFor();
});
