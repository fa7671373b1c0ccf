import { nkeys } from "@nats-io/transport-node";
import { expect, test } from "vitest";
import type { Rig } from "./rig.ts";
import { newRig } from "./support.ts";

const PASSWORD = "s3cr,t/p@ss";
const LOGIN = `ana:${encodeURIComponent(PASSWORD)}@`;

const tag = (rig: Rig, ...nats: string[]) => rig.finish("tag", "-c", "forum", "--text", "Hello", "--nats", ...nats);

/** A certificate that is its own authority, for the address 127.0.0.1 alone. */
async function makeCertificate(rig: Rig, name: string) {
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", `${name}.key`];
  const subject = ["-subj", `/CN=${name}`, "-addext", "subjectAltName=IP:127.0.0.1"];
  const openssl = rig.run("openssl", ["req", "-x509", ...key, ...subject, "-out", `${name}.pem`]);
  expect(await openssl.exited, openssl.log).toBe(0);
}

test("a password and certificates are passed through, and no secret is logged", async () => {
  const rig = newRig();
  await Promise.all([makeCertificate(rig, "server"), makeCertificate(rig, "client")]);
  await rig.startNats(`
    authorization { user: ana, password: "${PASSWORD}", timeout: 30 }
    tls { cert_file: server.pem, key_file: server.key, ca_file: client.pem, verify: true, timeout: 30 }`);
  const url = `tls://${LOGIN}127.0.0.1:${rig.port}`;
  const own = ["--nats-cert", "client.pem", "--nats-key", "client.key"];
  const tls = ["--nats-ca", "server.pem", ...own];
  const [writer, worker] = await Promise.all([
    rig.startWriter(["--nats", url, ...tls]),
    rig.startWorker(["--nats", url, ...tls]),
  ]);
  await writer.logged(/connected to NATS/);
  const runs = await Promise.all([
    tag(rig, url, ...tls),
    rig.finish("worker", "--nats", url.replace("s3cr", "s3crX"), ...tls),
    tag(rig, url, ...own),
    tag(rig, `tls://ana:${PASSWORD}@127.0.0.1:${rig.port}`),
  ]);
  expect(runs).toMatchObject([
    { code: 0, output: expect.stringContaining('"text":"Hello"') },
    { code: 1, log: expect.stringMatching(/Authorization Violation/i) },
    { code: 1, log: expect.stringMatching(/self.signed certificate/) },
    { code: 1, log: expect.stringContaining("Percent-encode") },
  ]);
  await rig.nats?.stop();
  await Promise.all([writer, worker].map((each) => each.logged(/NATS is unavailable/)));
  expect([writer, worker, ...runs].map(({ log }) => log).join()).not.toContain("s3cr");
});

test("a token and an NKey are passed through, and tls:// never falls back to plain text", async () => {
  const rig = newRig();
  await rig.startNats("authorization { token: s3cret, timeout: 30 }");
  await (await rig.startWorker(["--nats", `nats://s3cret@127.0.0.1:${rig.port}`])).stop();
  const plain = await tag(rig, `tls://s3cret@127.0.0.1:${rig.port}`);
  expect(plain).toMatchObject({ code: 1, log: expect.stringMatching(/'tls'/) });

  await rig.nats?.stop();
  expect(await tag(rig, rig.url)).toMatchObject({ code: 1, log: expect.stringContaining("connection refused") });
  const user = nkeys.createUser();
  await rig.startNats(`authorization { users: [{ nkey: ${user.getPublicKey()} }], timeout: 30 }`);
  const seed = rig.write("user.nk", `${Buffer.from(user.getSeed())}\n`);
  await rig.startWorker(["--nats", rig.url, "--nats-nkey", seed]);
});

type KeyPair = ReturnType<typeof nkeys.createUser>;

function jwt(issuer: KeyPair, subject: KeyPair, nats: object): string {
  const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const claims = { iss: issuer.getPublicKey(), sub: subject.getPublicKey(), nats: { ...nats, version: 2 } };
  const signed = `${encode({ typ: "JWT", alg: "ed25519-nkey" })}.${encode(claims)}`;
  return `${signed}.${Buffer.from(issuer.sign(Buffer.from(signed))).toString("base64url")}`;
}

test("a credentials file is passed through", async () => {
  const [operator, system, account] = [nkeys.createOperator(), nkeys.createAccount(), nkeys.createAccount()];
  const user = nkeys.createUser();
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const limits = { ...unlimited, conn: -1, disk_storage: -1, streams: -1, consumer: -1 };
  const rig = newRig();
  await rig.startNats(`
    operator: "${jwt(operator, operator, { type: "operator" })}"
    system_account: ${system.getPublicKey()}
    authorization { timeout: 30 }
    resolver: MEMORY
    resolver_preload: {
      ${system.getPublicKey()}: "${jwt(operator, system, { type: "account" })}"
      ${account.getPublicKey()}: "${jwt(operator, account, { type: "account", limits })}"
    }`);
  const block = (name: string, value: string) => `-----BEGIN ${name}-----\n${value}\n------END ${name}------\n\n`;
  const token = block("NATS USER JWT", jwt(account, user, { type: "user", ...unlimited }));
  const creds = rig.write("user.creds", token + block("USER NKEY SEED", Buffer.from(user.getSeed()).toString()));
  await rig.startWorker(["--nats", rig.url, "--nats-creds", creds]);
  const damaged = await tag(rig, rig.url, "--nats-creds", rig.write("damaged.creds", "s3cret"));
  expect(damaged).toMatchObject({ code: 1, log: expect.stringMatching(/^error: .*credentials/) });
  expect(damaged.log).not.toContain("s3cret");
});
