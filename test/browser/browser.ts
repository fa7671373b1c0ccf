import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

const PATIENCE_MS = 30_000;

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its executable.");
  return found;
}

let browser: Browser | undefined;
afterAll(() => browser?.close());

/** A page in a new profile. The test fails if a script throws, the security policy is broken, or a request goes outside. */
export async function openPage(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  browser ??= await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== "data:" && origin !== new URL(url).origin) faults.push(`A request went to ${origin}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const eventually = <T>(look: () => Promise<T>) => expect.poll(look, { timeout: PATIENCE_MS });

export const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const editor = (page: Page) => page.getByRole("application");

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** The marked texts as they are drawn, with each span written as "[label: words]". */
export function reading(within: Locator): Promise<string> {
  return within.locator(".marked").evaluateAll((texts) => {
    const read = (node: Node): string => {
      if (!(node instanceof Element)) return node.textContent ?? "";
      if (node.matches(".span-label")) return "";
      const inside = [...node.childNodes].map(read).join("");
      return node.matches("mark") ? `[${node.querySelector(":scope > .span-label")?.textContent}: ${inside}]` : inside;
    };
    return texts.map(read).join("\n");
  });
}

export async function downloadedText(page: Page, link: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}
