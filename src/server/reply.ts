import type { ServerResponse } from "node:http";

/** A reply that is whole before it is sent. */
export class Reply {
  readonly status: number;
  readonly contentType: string;
  readonly body: string;
  readonly headers?: Record<string, string>;

  constructor(status: number, contentType: string, body: string, headers?: Record<string, string>) {
    this.status = status;
    this.contentType = contentType;
    this.body = body;
    this.headers = headers;
  }

  static json(value: unknown, status: number, headers?: Record<string, string>): Reply {
    return new Reply(status, "application/json", JSON.stringify(value), headers);
  }

  send(outgoing: ServerResponse): void {
    const { status, contentType, body, headers } = this;
    const length = String(Buffer.byteLength(body));
    const lines = ["content-type", contentType, "x-content-type-options", "nosniff", "content-length", length];
    if (headers) lines.push(...Object.entries(headers).flat());
    outgoing.writeHead(status, lines).end(body);
  }

  /** For the requests that reach no route, which Hono answers. */
  toResponse(): Response {
    const { status, contentType, body, headers } = this;
    return new Response(body, { status, headers: { "content-type": contentType, ...headers } });
  }
}
