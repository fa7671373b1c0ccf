// A user's program. The test copies it beside the installed package, then compiles and runs it there.
import { FragtagError, learnRegex, serve, Tagger, Workspace } from "fragtag";

const labels: string[] = new Tagger({ starter: "address-uk" }).tag("4 Mill Lane, Hull").spans.map((span) => span.label);

const orders = ["AB-1042", "CD-77", "EF-9001", "GH-310", "JK-5"].map((code) => ({
  text: `Order ${code} is late`,
  spans: [{ start: 6, end: 6 + code.length, label: "order" }],
}));

const workspace = new Workspace("consumer.db");
const tickets = await workspace.collection("tickets", { create: true });
await tickets.learnAll(orders);
const tagged: string = (await tickets.tag("Order ZX-7731 is late")).spans[0].text;
const errorKind = await workspace.collection("absent").catch((error) => error instanceof FragtagError && error.kind);
await workspace.close();

const { pattern, flags, group } = learnRegex(orders, { budget: 500 });
const matched = new RegExp(pattern, flags).exec("Order ZX-7731 is late")?.[group];

const server = await serve({ db: "consumer.db", port: 0, logLevel: "warn" });
const { status } = await fetch(`${server.url}/v1/collections/tickets`);
await server.close();

console.log(JSON.stringify({ labels, tagged, errorKind, matched, status }));

// These fail to compile if the declarations have decayed to `any`.
export function misuses(): void {
  // @ts-expect-error A text is not a number.
  new Tagger().tag(1);
  // @ts-expect-error There is no such flavor.
  learnRegex(orders, { flavor: "sed" });
}
