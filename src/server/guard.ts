import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { FragtagError } from "../errors.ts";
import { SERVER_LIMITS } from "./limits.ts";
import type { ServeOptions } from "./options.ts";
import { HttpError } from "./problem.ts";

export type Access = "read" | "write";

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/i;

const digestOf = (token: string) => createHash("sha256").update(token).digest();

/** Decides who may use the API. */
export class Guard {
  readonly #keys: { digest: Buffer; access: Access }[] = [];

  /** Refuses an address that others can reach, unless there is a token. */
  constructor(host: string, { token, readToken }: ServeOptions) {
    if (token !== undefined) this.#keys.push({ digest: digestOf(checkToken(token)), access: "write" });
    if (readToken !== undefined) this.#keys.push({ digest: digestOf(checkToken(readToken)), access: "read" });
    if (token !== undefined && token === readToken) {
      throw new FragtagError("invalid", "The read-only token must differ from the read-write one.");
    }
    if (this.#keys.length === 0 && host !== "::1" && !LOOPBACK.test(host)) {
      throw new FragtagError(
        "invalid",
        `Other machines can reach ${JSON.stringify(host)}, so it needs a token. Set FRAGTAG_TOKEN or FRAGTAG_READ_TOKEN, or listen on 127.0.0.1.`,
      );
    }
  }

  /** A site that points its own name at 127.0.0.1 would otherwise share an origin with the API. A token stops it too. */
  checkHost({ host = "" }: IncomingHttpHeaders): void {
    if (this.#keys.length > 0 || LOOPBACK.test(host)) return;
    throw new HttpError(403, "The Host header must be localhost or 127.0.0.1. To use another name, set a token.");
  }

  /** What the request may do. Throws if it comes from another site's page, or lacks a valid token. */
  admit(headers: IncomingHttpHeaders): Access {
    this.checkHost(headers);
    if (!this.#isOwnPage(headers)) throw new HttpError(403, "Pages of another origin may not use this API.");
    if (this.#keys.length === 0) return "write";
    const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
    if (!given) throw new HttpError(401, 'This server needs a token. Send it as "Authorization: Bearer TOKEN".');
    // Digests have one length, and every key is compared, so the time taken says nothing about any token.
    const digest = digestOf(given);
    const [key] = this.#keys.filter((each) => timingSafeEqual(each.digest, digest));
    if (!key) throw new HttpError(401, "The token is not valid.");
    return key.access;
  }

  #isOwnPage({ origin, host, "sec-fetch-site": site }: IncomingHttpHeaders): boolean {
    if (site === "cross-site" || site === "same-site") return false;
    if (origin === undefined || origin === `http://${host}` || origin === `https://${host}`) return true;
    // A reverse proxy may rewrite Host, and then only the browser can tell.
    return this.#keys.length > 0 && site === "same-origin";
  }
}

export function requireWrite(access: Access): void {
  if (access !== "write") throw new HttpError(403, "This token is read-only, and the request would store something.");
}

function checkToken(token: string): string {
  if (token.length >= SERVER_LIMITS.shortestToken && /^[!-~]+$/.test(token)) return token;
  throw new FragtagError(
    "invalid",
    `A token is at least ${SERVER_LIMITS.shortestToken} ASCII characters, without spaces. Make one with: openssl rand -hex 24`,
  );
}
