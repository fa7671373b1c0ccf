import { createRequire } from "node:module";
import { z } from "zod";
import { type Api, jsonResponse } from "../api.ts";

const tag = "Service";
const { version, description } = createRequire(import.meta.url)("../../../package.json");

export function addServiceRoutes(api: Api): void {
  api.route({
    method: "get",
    path: "/healthz",
    tag,
    summary: "Check that the server answers",
    access: "open",
    reply: z.object({ status: z.literal("ok") }),
    handle: async () => ({ status: "ok" as const }),
  });

  api.route({
    method: "get",
    path: "/v1/access",
    tag,
    summary: "Find what this request's token allows",
    access: "read",
    reply: z.object({ access: z.enum(["read", "write"]) }),
    handle: async ({ access }) => ({ access }),
  });

  api.route({
    method: "get",
    path: "/metrics",
    tag,
    summary: "Get the Prometheus metrics",
    access: "read",
    produces: ["text/plain"],
    async handle() {
      const { registry } = api.telemetry;
      return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
    },
  });

  let document: object | undefined;
  api.app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  api.route({
    method: "get",
    path: "/openapi.json",
    tag,
    summary: "Get this document",
    access: "open",
    reply: z.looseObject({ openapi: z.string() }),
    async handle() {
      document ??= api.app.getOpenAPI31Document({
        openapi: "3.1.0",
        info: { title: "fragtag", version, description },
        security: [{}, { token: [] }],
      });
      return jsonResponse(document, 200);
    },
  });
}
