import type { IncomingMessage, ServerResponse } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import type { Collection } from "../collection/collection.ts";
import { parseAs } from "../collection/schemas.ts";
import type { Workspace } from "../collection/workspace.ts";
import { isNdjson, NDJSON, readJson } from "./body.ts";
import { type Access, type Guard, requireWrite } from "./guard.ts";
import { SERVER_LIMITS } from "./limits.ts";
import { problemResponse, toProblem } from "./problem.ts";
import { problemSchema } from "./schemas.ts";
import { Slots, Streamed } from "./streaming.ts";
import type { Telemetry } from "./telemetry.ts";

export const COLLECTION = "/v1/collections/{name}";

const JSON_HEADERS = { "content-type": "application/json", "x-content-type-options": "nosniff" };
const TEXT = { schema: z.string() };

/** One operation. Its schemas check the request, type the handler and make the OpenAPI document. */
interface Route<Query, Body, Reply> {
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
  reply?: z.ZodType<Reply>;
  /** Other types of reply, which the handler streams. */
  produces?: string[];
  status?: 200 | 202;
  handle(call: Call<Query> & { body: Body }): Promise<NoInfer<Reply> | Streamed | Response>;
  /** Answers an NDJSON body instead of `handle`, with a line for each line. */
  handleLines?(call: Call<Query>): Promise<AsyncIterable<string | Uint8Array>>;
}

export interface Call<Query> {
  query: Query;
  access: Access;
  incoming: IncomingMessage;
  outgoing: ServerResponse;
  param(name: string): string;
  /** The one that the path names. */
  collection(): Promise<Collection>;
}

export function jsonResponse(value: unknown, status: number, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(value), {
    status,
    headers: headers ? { ...JSON_HEADERS, ...headers } : JSON_HEADERS,
  });
}

/** The Hono app, with what every route does alike: admit, validate, reply, log and count. */
export class Api {
  readonly app = new OpenAPIHono<{ Bindings: HttpBindings }>();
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
  route<Query = unknown, Body = unknown, Reply = never>(route: Route<Query, Body, Reply>): void {
    this.app.openAPIRegistry.registerPath(describe(route));
    const label = `${route.method.toUpperCase()} ${route.path}`;
    const noQuery = route.query?.safeParse({}).data;
    this.app.on(route.method, route.path.replace(/\{(\w+)\}/g, ":$1"), async (c) => {
      const started = performance.now();
      const { outgoing } = c.env;
      const record = (status: number, error?: unknown) =>
        this.telemetry.request(label, status, performance.now() - started, route.access === "write", error);
      try {
        const reply = await this.#answer(route, c, noQuery);
        if (reply instanceof Streamed) await reply.send(outgoing);
        record(reply instanceof Streamed ? 200 : reply.status);
        return reply instanceof Streamed ? RESPONSE_ALREADY_SENT : reply;
      } catch (error) {
        const problem = toProblem(error);
        record(problem.status, error);
        return outgoing.headersSent ? RESPONSE_ALREADY_SENT : problemResponse(problem);
      }
    });
  }

  async #answer<Query, Body, Reply>(
    route: Route<Query, Body, Reply>,
    c: Context<{ Bindings: HttpBindings }>,
    noQuery: Query | undefined,
  ): Promise<Response | Streamed> {
    const { incoming, outgoing } = c.env;
    const access = route.access === "open" ? "read" : this.guard.admit(incoming.headers);
    if (route.access === "open") this.guard.checkHost(incoming.headers);
    if (route.access === "write") requireWrite(access);
    const param = (name: string) => c.req.param(name) as string;
    const isPlain = noQuery !== undefined && !incoming.url?.includes("?");
    const call = {
      query: (isPlain ? noQuery : route.query && parseAs(route.query, c.req.query(), "The query")) as Query,
      body: undefined as Body,
      access,
      incoming,
      outgoing,
      param,
      collection: () => this.workspace.collection(param("name")),
    };
    if (route.handleLines && isNdjson(incoming)) {
      this.#streams.take(outgoing);
      return new Streamed(NDJSON, withHeadersFirst(await route.handleLines(call)));
    }
    if (route.upload) this.files.take(outgoing);
    if (route.body) call.body = parseAs(route.body, await readJson(incoming), "The body");
    const reply = await route.handle(call);
    return reply instanceof Streamed || reply instanceof Response ? reply : jsonResponse(reply, route.status ?? 200);
  }
}

/** A client may wait for the headers before it sends its first line. */
async function* withHeadersFirst<T>(lines: AsyncIterable<T>): AsyncGenerator<T | string> {
  yield "";
  yield* lines;
}

function describe<Query, Body, Reply>(route: Route<Query, Body, Reply>): RouteConfig {
  const { method, path, summary, description, query, body, reply } = route;
  const lines = (schema?: z.ZodType) => (route.handleLines && schema ? { [NDJSON]: { schema } } : {});
  const json = (schema?: z.ZodType) => (schema ? { "application/json": { schema }, ...lines(schema) } : {});
  const file = { "application/octet-stream": { schema: z.string().meta({ format: "binary" }) } };
  const names = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => [name, z.string()]);
  const content = route.upload ? file : body && json(body);
  const produced = Object.fromEntries((route.produces ?? []).map((type) => [type, TEXT]));
  return {
    method,
    path,
    summary,
    description,
    tags: [route.tag],
    security: route.access === "open" ? [] : undefined,
    request: {
      params: z.object(Object.fromEntries(names)),
      query,
      body: content && { content, required: !body?.safeParse({}).success },
    },
    responses: {
      [route.status ?? 200]: { description: "Success.", content: { ...json(reply), ...produced } },
      default: {
        description: "A failure, and its cause.",
        content: { "application/problem+json": { schema: problemSchema } },
      },
    },
  };
}
