/** The peer of a single POST /tag: a Hono route that validates the same body, and does nothing with it. */
import { serve } from "@hono/node-server";
import { createRoute, OpenAPIHono, z } from "@hono/zod-openapi";

const route = createRoute({
  method: "post",
  path: "/v1/collections/{name}/tag",
  request: {
    params: z.object({ name: z.string() }),
    body: { content: { "application/json": { schema: z.object({ text: z.string() }) } } },
  },
  responses: { 200: { description: "An empty record." } },
});
const app = new OpenAPIHono().openapi(route, (c) => c.json({ ...c.req.valid("json"), confidence: 1, spans: [] }));

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => {
  console.log(JSON.stringify({ url: `http://127.0.0.1:${port}` }));
});
