import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { STARTERS } from "../../src/index.ts";
import { addresses, fromNdjson, toNdjson } from "../support/addresses.ts";
import { PLACES, TestServer, until } from "../support/server.ts";
import { CHECKOUT, pack, run, USER_ENV } from "./tarball.ts";

const folder = mkdtempSync(join(tmpdir(), "fragtag-install-"));
const bin = join(folder, "node_modules/.bin/fragtag");
const manifest = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));
let packed: Awaited<ReturnType<typeof pack>>;

beforeAll(async () => {
  packed = await pack(folder);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe("the tarball", () => {
  test("holds the licences of all that it ships", () => {
    const swagger = ["LICENSE", "NOTICE", "swagger-ui-bundle.js.LICENSE.txt"].map((name) => `dist/web/docs/${name}`);
    expect(packed.files).toEqual(expect.arrayContaining(["LICENSE", "NOTICE.md", ...swagger]));
  });

  test("holds no tests, build inputs or leftovers of an earlier build", () => {
    const needed = [
      /^(?:package\.json|README\.md|LICENSE|NOTICE\.md)$/,
      /^grammars\/(?:[\w-]+\/)?(?:terminals\.json|rules\.grammar)$/,
      /^migrations\/(?:\w+\.sql|meta\/_journal\.json)$/,
      new RegExp(`^dist/data/(?:build\\.txt|(?:lexicons|${STARTERS.join("|")})\\.bin)$`),
      // Each build empties these folders.
      /^dist\/(?:web|chunks)\//,
    ];
    const isCompiledSource = (path: string) => {
      const module = /^dist\/(.+)\.(?:js|d\.ts)$/.exec(path)?.[1];
      return module && !/\btest\b/.test(module) && existsSync(join(CHECKOUT, "src", `${module}.ts`));
    };
    expect(packed.files.filter((path) => !isCompiledSource(path) && !needed.some((it) => it.test(path)))).toEqual([]);
  });
});

describe("installed in an empty folder", () => {
  beforeAll(async () => {
    writeFileSync(join(folder, "package.json"), '{"type": "module", "allowScripts": {"better-sqlite3": true}}');
    const nodeTypes = `@types/node@${manifest.devDependencies["@types/node"]}`;
    await run(folder, "npm", "install", "--engine-strict", "--prefer-offline", packed.tarball, nodeTypes);
  });

  async function startServer(): Promise<TestServer> {
    const child = spawn(bin, ["serve", "--port", "0"], { cwd: folder, env: USER_ENV });
    const server = new TestServer(child, join(folder, "fragtag.db"));
    onTestFinished(async () => expect(await server.stop(), server.log).toBe(0));
    const [line] = await Promise.race([once(child.stdout, "data"), server.exited.then(() => expect.fail(server.log))]);
    server.url = JSON.parse(line).url;
    return server;
  }

  test("the bin gives its version and help", async () => {
    expect(await run(folder, bin, "--version")).toBe(`${manifest.version}\n`);
    expect(await run(folder, bin, "--help")).toMatch(/\bworker\b/);
  });

  test.for([
    ["address-uk", "25 St Nicholas Street Ipswich IP1 1TW", "street", "St Nicholas Street"],
    ["address-us", "350 Fifth Avenue, New York, NY 10118", "state", "NY"],
    ["forum", "How do I reset my router?", "question", "How do I reset my router?"],
  ])("the bin tags with the starter %s", async ([starter, text, label, fragment]) => {
    const { spans } = JSON.parse(await run(folder, bin, "tag", "-c", starter, "--text", text));
    expect(spans).toContainEqual(expect.objectContaining({ label, text: fragment }));
  });

  test("the bin learns from a file, and tags a spreadsheet with what it stored", async () => {
    writeFileSync(join(folder, "examples.jsonl"), toNdjson(addresses(30)));
    writeFileSync(join(folder, "sheet.csv"), "id,address\n1,7 Mill Lane Leeds LS1 4AB\n");
    await run(folder, bin, "learn", "-c", "mine", "examples.jsonl");
    const [{ spans }] = fromNdjson(await run(folder, bin, "tag", "-c", "mine", "sheet.csv", "--column", "address"));
    expect(spans).toContainEqual(expect.objectContaining({ label: "street", text: "Mill Lane" }));
  });

  test.for(["/", "/docs"])("the server serves the page %s and all that it loads", async (page) => {
    const server = await startServer();
    const html = await server.ok("GET", page);
    const links = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
    expect(links).toContainEqual(expect.stringMatching(/\.js$/));
    for (const link of links) {
      const { status, headers } = await server.send("GET", link);
      expect(`${status} ${headers["content-type"]}`, link).toMatch(/^200 (?:text\/(?:css|javascript)|image\/)/);
    }
    expect((await server.ok("GET", "/openapi.json")).info.version).toBe(manifest.version);
  });

  test("the server runs a regex job on a worker thread", async () => {
    const server = await startServer();
    await server.teach(addresses(30));
    const { id } = await server.ok("POST", `${PLACES}/types/postcode/regex`, { budget: 500 });
    const job = await until(async () => {
      const job = await server.ok("GET", `/v1/jobs/${id}`);
      return !["queued", "running"].includes(job.status) && job;
    });
    expect(job).toMatchObject({ status: "done" });
    const { pattern, flags, group } = job.result;
    expect(new RegExp(pattern, flags).exec("90 Park Road York LS7 3TW")?.[group]).toBe("LS7 3TW");
  });

  test("a TypeScript program type-checks, with the package's declarations, and runs", async () => {
    copyFileSync(new URL("consumer.ts", import.meta.url), join(folder, "consumer.ts"));
    const compilerOptions = {
      strict: true,
      skipLibCheck: false,
      module: "NodeNext",
      target: "ES2022",
      types: ["node"],
    };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["consumer.ts"] }));
    await run(folder, join(CHECKOUT, "node_modules/.bin/tsc"));
    expect(JSON.parse(await run(folder, process.execPath, "consumer.js"))).toEqual({
      labels: ["address", "house_number", "street", "city"],
      tagged: "ZX-7731",
      errorKind: "not-found",
      matched: "ZX-7731",
      status: 200,
    });
  });
});
