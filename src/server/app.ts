import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Workspace } from "../collection/workspace.ts";
import { Api } from "./api.ts";
import type { Guard } from "./guard.ts";
import { addPage } from "./page.ts";
import { HttpError, problemReply } from "./problem.ts";
import { addCollectionRoutes } from "./routes/collections.ts";
import { addExampleRoutes } from "./routes/examples.ts";
import { addGrammarRoutes } from "./routes/grammars.ts";
import { addRegexRoutes } from "./routes/regexes.ts";
import { addReviewRoutes } from "./routes/review.ts";
import { addServiceRoutes } from "./routes/service.ts";
import { addTaggingRoutes } from "./routes/tagging.ts";
import { addTransferRoutes } from "./routes/transfer.ts";
import type { Telemetry } from "./telemetry.ts";

export function createApp(workspace: Workspace, guard: Guard, telemetry: Telemetry): RequestListener {
  const api = new Api(workspace, guard, telemetry);
  addTaggingRoutes(api);
  addExampleRoutes(api);
  addReviewRoutes(api);
  addGrammarRoutes(api);
  addRegexRoutes(api);
  addCollectionRoutes(api);
  addTransferRoutes(api);
  addServiceRoutes(api);
  addPage(api);

  const { app, shortcuts } = api;
  const report = telemetry.reporter("other", false);
  const refuse = (error: unknown) => {
    const reply = problemReply(error);
    report(reply.status, 0, error);
    return reply.toResponse();
  };
  app.onError(refuse);
  app.notFound(({ req }) => {
    const allowed = ["GET", "POST", "PUT", "DELETE"].filter((method) =>
      app.router.match(method, req.path)[0].some(([[, route]]) => route.path.startsWith("/v1/")),
    );
    if (allowed.length === 0) return refuse(new HttpError(404, "There is no such route. See /docs for the list."));
    const response = refuse(new HttpError(405, `This path takes ${allowed.join(" or ")}, not ${req.method}.`));
    response.headers.set("allow", allowed.join(", "));
    return response;
  });
  const errorHandler = () => problemReply(new HttpError(400, "The URL or the Host header is not valid.")).toResponse();
  const route = getRequestListener(
    async (request, env) => {
      const response = await app.fetch(request, env);
      // For HEAD, Hono puts a new response in the place of the one that says so.
      return env.outgoing.headersSent ? RESPONSE_ALREADY_SENT : response;
    },
    { errorHandler },
  );
  return (incoming, outgoing) => shortcuts.take(incoming, outgoing) || route(incoming, outgoing);
}
