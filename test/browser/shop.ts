import type { BrowserContextOptions } from "playwright-core";
import { startServer, type TestServer } from "../support/server.ts";
import { openPage } from "./browser.ts";

/** A collection that the tests teach themselves, so that none depends on a starter's weights. */
export const SHOP = "/v1/collections/shop";

const SENTENCES = ["Where is order # now", "Please cancel # today", "I was charged twice for #", "# arrived broken"];

export const ORDERS = Array.from({ length: 12 }, (_, at) => {
  const code = `${["KX", "PD", "RM"][at % 3]}-${4100 + at * 373}`;
  return { text: SENTENCES[at % 4].replace("#", code), spans: [{ text: code, label: "order" }] };
});

interface Options extends BrowserContextOptions {
  examples?: object[];
  queued?: string[];
}

export async function fillShop(server: TestServer, { examples = [], queued = [] }: Options, headers = {}) {
  await server.ok("PUT", SHOP, {}, headers);
  // While the collection knows nothing, it doubts every text.
  for (const text of queued) await server.ok("POST", `${SHOP}/tag?review=true`, { text }, headers);
  for (const example of examples) await server.ok("POST", `${SHOP}/examples`, example, headers);
}

export async function openShop(screen: string, { examples, queued, ...browser }: Options = {}) {
  const server = await startServer();
  await fillShop(server, { examples, queued });
  const page = await openPage(`${server.url}/#/shop/${screen}`, browser);
  const stored = async () => (await server.ok("GET", `${SHOP}/examples`)).examples;
  return { server, page, stored };
}
