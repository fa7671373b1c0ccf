import { readFileSync } from "node:fs";
import { credsAuthenticator, type NodeConnectionOptions, nkeyAuthenticator } from "@nats-io/transport-node";
import { FragtagError } from "../errors.ts";

/** How to reach NATS. All but the first are paths. */
export interface NatsSettings {
  /** `nats://` or `tls://` URLs, with commas between. A URL may hold `user:password@` or `token@`. */
  nats: string;
  natsCreds?: string;
  natsNkey?: string;
  natsCa?: string;
  natsCert?: string;
  natsKey?: string;
}

export interface NatsServer {
  /** The host and port. It is the only part of a URL that may be shown. */
  address: string;
  options: NodeConnectionOptions;
}

/** The client library drops a URL's scheme and credentials, so both are turned into its options here. */
export function natsServers(settings: NatsSettings): NatsServer[] {
  const urls = settings.nats.split(",").map(parseUrl);
  const [creds, nkey, ca, cert, key] = (["Creds", "Nkey", "Ca", "Cert", "Key"] as const).map((name) =>
    readSetting(settings[`nats${name}`], `--nats-${name.toLowerCase()}`),
  );
  if (!cert !== !key) throw new FragtagError("invalid", "Give --nats-cert and --nats-key together.");
  const authenticator = [
    ...(creds ? [credsAuthenticator(creds)] : []),
    ...(nkey ? [nkeyAuthenticator(Buffer.from(nkey.toString().trim()))] : []),
  ];
  const needsTls = ca || cert || urls.some(({ protocol }) => protocol === "tls:");
  const shared = urls.find(({ username }) => username !== "");
  return urls.map((url) => {
    // Without `host`, a server given by its IP address would have its certificate checked against "localhost".
    const tls = {
      host: url.hostname.replace(/^\[|\]$/g, ""),
      ca: ca?.toString(),
      cert: cert?.toString(),
      key: key?.toString(),
    };
    const address = `${url.hostname}:${url.port || 4222}`;
    const login = loginOf(url.username === "" ? shared : url);
    return { address, options: { servers: address, authenticator, ...login, ...(needsTls ? { tls } : {}) } };
  });
}

function parseUrl(given: string): URL {
  const text = given.includes("://") ? given.trim() : `nats://${given.trim()}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A slash or the like in a password would leave part of it where the host is read from.
  const isWhole = url?.hostname && ["", "/"].includes(url.pathname + url.search + url.hash);
  if (url && isWhole && ["nats:", "tls:"].includes(url.protocol) && (given.includes("://") || !given.includes("@"))) {
    return url;
  }
  throw badUrl();
}

function loginOf(url: URL | undefined): Pick<NodeConnectionOptions, "user" | "pass" | "token"> {
  if (!url) return {};
  try {
    const [user, pass] = [url.username, url.password].map(decodeURIComponent);
    return pass === "" ? { token: user } : { user, pass };
  } catch {
    throw badUrl();
  }
}

// It never quotes the URL, which may hold a password.
const badUrl = () =>
  new FragtagError(
    "invalid",
    "--nats takes URLs such as nats://host:4222 or tls://user:password@host, with commas between. Percent-encode any of , / ? # % in a password.",
  );

function readSetting(path: string | undefined, flag: string): Buffer | undefined {
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch (error) {
    // Nor the path, in case the secret itself was given in its place.
    const { code } = error as NodeJS.ErrnoException;
    throw new FragtagError("invalid", `The file that ${flag} names cannot be read (${code}).`);
  }
}
