import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { secureHeaders } from "hono/secure-headers";
import { PACKAGE_ROOT } from "../package-root.ts";
import type { Api } from "./api.ts";
import { HttpError } from "./problem.ts";

const ROOT = fileURLToPath(new URL("dist/web", PACKAGE_ROOT));

/** The web page at `/` and the API reference at `/docs`. Add it last: it takes whatever no route has. */
export function addPage({ app, guard }: Api): void {
  const headers = secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", "data:"],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
    xFrameOptions: "DENY",
    strictTransportSecurity: false,
  });
  app.get("*", headers, async (c, next) => {
    guard.checkHost(c.env.incoming.headers);
    c.header("cache-control", "no-cache");
    await next();
  });
  if (existsSync(ROOT)) app.get("*", serveStatic({ root: ROOT }));
  app.get("/", () => {
    throw new HttpError(404, "The web page is not built. Run npm run build, and start the server again.");
  });
}
