import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import { readManifest } from "../package-root.ts";
import type { Operation } from "./api.ts";
import { NDJSON } from "./body.ts";
import { problemSchema } from "./schemas.ts";

const TEXT = { schema: z.string() };

/** The OpenAPI document. */
export function describeApi(operations: readonly Operation[]): object {
  const { version, description } = readManifest();
  const app = new OpenAPIHono();
  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  for (const operation of operations) app.openAPIRegistry.registerPath(describe(operation));
  return app.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "fragtag", version, description },
    security: [{}, { token: [] }],
  });
}

function describe(route: Operation): RouteConfig {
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
