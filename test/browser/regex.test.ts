import { expect, test } from "vitest";
import { button, card, eventually, reading } from "./browser.ts";
import { ORDERS, openShop, SHOP } from "./shop.ts";

test("a regex is made in the chosen flavor, shown on the examples, and copied", async () => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const { page, server } = await openShop("regex", { examples: ORDERS, permissions });
  await page.getByLabel("Flavor").selectOption("python");
  await page.waitForURL(/python$/);
  await button(page, "Start the search").click();
  await button(card(page, "Regex for order"), "Copy").click({ timeout: 300_000 });
  await page.getByText("Copied.").waitFor();

  const { pattern } = await server.ok("GET", `${SHOP}/types/order/regex?flavor=python`);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(pattern);
  await eventually(() => reading(card(page, "Matches"))).toContain("[order: RM-8203] arrived broken");

  await server.ok("POST", `${SHOP}/examples`, { text: "No order here", spans: [] });
  await page.reload();
  await page.getByText("The collection has changed since this was made").waitFor();
});

test("a job that is under way is shown, and can be cancelled", async () => {
  // Labels at no pattern keep the search going.
  const examples = Array.from({ length: 150 }, (_, at) => {
    const words = Array.from({ length: 12 }, (_, word) => ((at + 7) * (word + 3) * 7919).toString(36));
    return { text: words.join(" "), spans: [{ text: words[at % 12], label: "noise" }] };
  });
  const { page, server } = await openShop("try", { examples });
  const { id } = await server.ok("POST", `${SHOP}/types/noise/regex`, { budget: 10_000_000 });
  await page.getByRole("link", { name: "Regex" }).click();
  await page.getByRole("progressbar").waitFor();
  await button(page, "Cancel").click();
  await page.getByText("The search was cancelled.").waitFor();
  expect((await server.ok("GET", `/v1/jobs/${id}`)).status).toBe("cancelled");
});

test("too few examples are refused with the reason", async () => {
  const { page } = await openShop("regex", { examples: ORDERS.slice(0, 1) });
  await button(page, "Start the search").click();
  await eventually(() => page.getByRole("alert").innerText()).toMatch(/at least/i);
});
