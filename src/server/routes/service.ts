import { z } from "zod";
import type { Api } from "../api.ts";
import { Reply } from "../reply.ts";

const tag = "Service";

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
      const registry = await api.telemetry.registry();
      return new Reply(200, registry.contentType, await registry.metrics());
    },
  });

  let document: object | undefined;
  api.route({
    method: "get",
    path: "/openapi.json",
    tag,
    summary: "Get this document",
    access: "open",
    reply: z.looseObject({ openapi: z.string() }),
    async handle() {
      document ??= (await import("../openapi.ts")).describeApi(api.operations);
      return Reply.json(document, 200);
    },
  });
}
