import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";

/** A longer body may be refused unread, and it is Hono's adapter that then closes the connection. */
const BODY_BYTES = 16_384;
const MOST_URLS = 256;

/**
 * Remembers where Hono routed a request, so that the next with the same method, host and URL goes straight to its
 * handler. Routing and the fetch objects cost a single POST /tag as much as tagging its text does.
 */
export class Shortcuts {
  readonly #byUrl = new Map<string | undefined, { method?: string; host?: string; listener: RequestListener }>();

  remember({ url, method, headers }: IncomingMessage, listener: RequestListener): void {
    if (this.#byUrl.size >= MOST_URLS) this.#byUrl.clear();
    this.#byUrl.set(url, { method, host: headers.host, listener });
  }

  /** Hands the request to its handler, or gives false if it has to be routed. */
  take(incoming: IncomingMessage, outgoing: ServerResponse): boolean {
    const { url, method, headers } = incoming;
    const known = this.#byUrl.get(url);
    if (!known || known.method !== method || known.host !== headers.host) return false;
    if (!(Number(headers["content-length"]) <= BODY_BYTES)) return false;
    known.listener(incoming, outgoing);
    return true;
  }
}
