import type { IncomingMessage, ServerResponse } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import type { z } from "zod";
import type { Collection } from "../collection/collection.ts";
import { parseAs } from "../collection/schemas.ts";
import type { Workspace } from "../collection/workspace.ts";
import { isNdjson, NDJSON, readJson } from "./body.ts";
import { type Access, type Guard, requireWrite } from "./guard.ts";
import { SERVER_LIMITS } from "./limits.ts";
import { problemReply } from "./problem.ts";
import { Reply } from "./reply.ts";
import { Shortcuts } from "./shortcuts.ts";
import { Slots, Streamed } from "./streaming.ts";
import type { Reporter, Telemetry } from "./telemetry.ts";

export const COLLECTION = "/v1/collections/{name}";

/** One operation. Its schemas check the request, type the handler and make the OpenAPI document. */
interface Route<Query, Body, Result> {
  method: "get" | "post" | "put" | "delete";
  path: string;
  tag: string;
  summary: string;
  description?: string;
  /** The least token that it takes. `open` needs none. */
  access: Access | "open";
  query?: z.ZodType<Query> & z.ZodObject;
  body?: z.ZodType<Body>;
  /** The body is a file, which the handler reads. */
  upload?: boolean;
  reply?: z.ZodType<Result>;
  /** Other types of reply, which the handler streams. */
  produces?: string[];
  status?: 200 | 202;
  /** Clients call it again and again at one URL, so it is given a shortcut. */
  frequent?: boolean;
  handle(call: Call<Query> & { body: Body }): Promise<NoInfer<Result> | Streamed | Reply>;
  /** Answers an NDJSON body instead of `handle`, with a line for each line. */
  handleLines?(call: Call<Query>): Promise<AsyncIterable<string | Uint8Array>>;
}

export type Operation = Route<unknown, unknown, unknown>;

export interface Call<Query> {
  query: Query;
  access: Access;
  incoming: IncomingMessage;
  outgoing: ServerResponse;
  param(name: string): string;
  /** The one that the path names. */
  collection(): Promise<Collection>;
}

/** What routing found in a URL. The query is checked only once the request is admitted. */
interface Target {
  param(name: string): string;
  query(): unknown;
}

/** The Hono app, with what every route does alike: admit, validate, reply, log and count. */
export class Api {
  readonly app = new Hono<{ Bindings: HttpBindings }>();
  readonly operations: Operation[] = [];
  readonly shortcuts = new Shortcuts();
  readonly workspace: Workspace;
  readonly telemetry: Telemetry;
  readonly guard: Guard;
  readonly files = new Slots(SERVER_LIMITS.files, "uploads and exports");
  readonly #streams = new Slots(SERVER_LIMITS.streams, "streams");

  constructor(workspace: Workspace, guard: Guard, telemetry: Telemetry) {
    this.workspace = workspace;
    this.guard = guard;
    this.telemetry = telemetry;
  }

  // One handler for a route, not a chain of middleware: that keeps a single POST /tag close to a bare Hono route.
  route<Query = unknown, Body = unknown, Result = never>(route: Route<Query, Body, Result>): void {
    this.operations.push(route);
    const report = this.telemetry.reporter(`${route.method.toUpperCase()} ${route.path}`, route.access === "write");
    this.app.on(route.method, route.path.replace(/\{(\w+)\}/g, ":$1"), async ({ req, env }) => {
      const [params, given] = [req.param() as Record<string, string>, req.query()];
      let query: unknown;
      const target: Target = {
        param: (name) => params[name],
        query() {
          query ??= route.query && parseAs(route.query, given, "The query");
          return query;
        },
      };
      const listener = this.#answer.bind(this, route, report, target);
      if (route.frequent) this.shortcuts.remember(env.incoming, listener);
      await listener(env.incoming, env.outgoing);
      return RESPONSE_ALREADY_SENT;
    });
  }

  async #answer(
    route: Operation,
    report: Reporter,
    { param, query }: Target,
    incoming: IncomingMessage,
    outgoing: ServerResponse,
  ): Promise<void> {
    const started = performance.now();
    try {
      const access = route.access === "open" ? "read" : this.guard.admit(incoming.headers);
      if (route.access === "open") this.guard.checkHost(incoming.headers);
      if (route.access === "write") requireWrite(access);
      const collection = () => this.workspace.collection(param("name"));
      const call = { query: query(), body: undefined as unknown, access, incoming, outgoing, param, collection };
      let result: unknown;
      if (route.handleLines && isNdjson(incoming)) {
        this.#streams.take(outgoing);
        result = new Streamed(NDJSON, withHeadersFirst(await route.handleLines(call)));
      } else {
        if (route.upload) this.files.take(outgoing);
        if (route.body) call.body = parseAs(route.body, await readJson(incoming), "The body");
        result = await route.handle(call);
      }
      if (result instanceof Streamed) {
        await result.send(outgoing);
        report(200, performance.now() - started);
      } else {
        const reply = result instanceof Reply ? result : Reply.json(result, route.status ?? 200);
        report(reply.status, performance.now() - started);
        reply.send(outgoing);
      }
    } catch (error) {
      const reply = problemReply(error);
      report(reply.status, performance.now() - started, error);
      if (!outgoing.headersSent) reply.send(outgoing);
    }
  }
}

/** A client may wait for the headers before it sends its first line. */
async function* withHeadersFirst<T>(lines: AsyncIterable<T>): AsyncGenerator<T | string> {
  yield "";
  yield* lines;
}
