import { expect, test } from "vitest";
import { button, card, editor, eventually, press, reading } from "./browser.ts";
import { openShop, SHOP } from "./shop.ts";

const QUEUED = ["Where is order KX-4100 now", "Where is order PD-5230 now", "Thanks for all your help"];
const SELECT_CODE = ["End", "ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft"];

async function openReview(options: Parameters<typeof openShop>[1] = { queued: QUEUED }) {
  const shop = await openShop("review", options);
  const { page } = shop;
  await editor(page).waitFor();
  const shows = async (expected: string | RegExp) => {
    const look = eventually(() => reading(editor(page)));
    await (typeof expected === "string" ? look.toBe(expected) : look.toMatch(expected));
    await page.locator("[aria-busy=false]").waitFor();
  };
  const name = async (type: string) => {
    await press(page, "n");
    await page.keyboard.type(type);
    await press(page, "Enter");
  };
  return { ...shop, shows, name };
}

test("a correction by keyboard shows its rule and what it changed in the queue, and can be undone", async () => {
  const { page, server, stored, shows, name } = await openReview({ queued: QUEUED.slice(0, 2) });
  await press(page, ...SELECT_CODE);
  await name("order");
  await shows("Where is order [order: KX-4100] now");
  await press(page, "Enter");
  await shows("Where is order [order: PD-5230] now");
  expect(await card(page, "What it learned").innerText()).toMatch(/It changed 1 queued text.*order add.*now.*number/s);

  await press(page, "a");
  await page.getByText("The queue is empty").waitFor();
  await page.getByRole("img", { name: "The share accepted unchanged, now 50%" }).waitFor();

  await eventually(() => button(page, "Undo last save").isVisible()).toBe(true);
  await press(page, "u");
  await shows("Where is order [order: PD-5230] now");
  await press(page, "u");
  await shows("Where is order [order: KX-4100] now");
  await press(page, "u");
  await shows("Where is order KX-4100 now");
  expect(await stored()).toEqual([]);
  expect((await server.ok("GET", SHOP)).queued).toBe(2);
});

test('skip teaches nothing, and "nothing here" teaches no spans, once however long the key is held', async () => {
  const { page, stored, shows } = await openReview({ queued: [QUEUED[0], QUEUED[2]] });
  await press(page, "s");
  await shows(QUEUED[2]);
  await page.keyboard.down("x");
  await shows(QUEUED[0]);
  await page.keyboard.down("x");
  await page.keyboard.up("x");
  await press(page, "s");
  await shows(QUEUED[0]);
  expect(await stored()).toMatchObject([{ text: QUEUED[2], spans: [] }]);
});

test("spans are nested, resized, relabelled and deleted by keyboard", async () => {
  const { page, stored, shows, name } = await openReview({ queued: ["send two red kites today"] });
  await press(page, "Home", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight");
  expect((await page.locator(".picked").allTextContents()).join("")).toBe("two red kites");
  await name("item");
  await press(page, "ArrowLeft");
  await name("amount");
  await shows("send [item: [amount: two] red kites] today");
  await press(page, "Shift+ArrowRight", "]");
  await shows("send [item: two [amount: red] kites] today");
  await name("colour");
  expect(await page.locator(".picked, mark[aria-current]").allTextContents()).toEqual(["redcolour"]);
  await press(page, "ArrowUp", "Shift+ArrowRight", "[");
  await shows("[item: send two [colour: red] kites today]");
  await press(page, "Delete");
  await shows("send two [colour: red] kites today");
  await press(page, "Control+z", "Escape", "ArrowUp", "2", "Enter");
  await eventually(stored).toMatchObject([{ spans: [{ label: "item" }, { start: 9, end: 12, label: "amount" }] }]);
});

test("a failed save keeps the edit, also across screens", async () => {
  const { page, stored, shows, name } = await openReview();
  await press(page, ...SELECT_CODE);
  await name("order");
  await page.context().setOffline(true);
  await press(page, "Enter");
  await eventually(() => page.getByRole("alert").innerText()).toMatch(/did not answer.*Your edit is still here/);

  await page.context().setOffline(false);
  await page.getByRole("link", { name: "Grammars" }).click();
  await page.getByRole("link", { name: "Review" }).click();
  await shows("Where is order [order: KX-4100] now");
  await press(page, "Enter");
  await eventually(stored).toMatchObject([{ text: QUEUED[0], spans: [{ start: 15, end: 22, label: "order" }] }]);
});

test("on a phone, two taps select words and a third labels them", async () => {
  const examples = [{ text: "blue hat", type: "item" }];
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const { page, stored } = await openReview({ queued: ["2 red kites"], examples, ...phone });
  await editor(page).getByText("2").tap();
  await editor(page).getByText("kites").tap();
  await button(page, "item").tap();
  await button(page, "Start a word later").tap();
  await button(page, /^(Save|Accept)$/).tap();
  await eventually(async () => (await stored())[0].spans).toEqual([{ start: 2, end: 11, label: "item" }]);
});

test("pasted lines fill an empty queue, and a queued text keeps its id when it is taught", async () => {
  const { page, server, stored } = await openShop("review");
  await server.ok("POST", `${SHOP}/tag?review=true`, { text: "first", id: "row-1" });
  await page.reload();
  await button(page, "Accept").click();
  await page.getByLabel("Texts, one a line").fill("second\n\nthird");
  await button(page, "Queue the doubtful ones").click();
  await page.getByRole("link", { name: "Review 2" }).waitFor();
  expect(await stored()).toMatchObject([{ text: "first", externalId: "row-1" }]);
});
