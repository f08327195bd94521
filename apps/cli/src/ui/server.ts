import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { Project } from "@muster/engine";
import { errorCode, explainSystemError, MusterError, messageOf, refused } from "@muster/host";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { ownPageOnly, requireToken } from "./guard.ts";
import { apiRoutes } from "./routes.ts";

const ADDRESS = "127.0.0.1";
/** The build puts the page beside the bundle. */
const pageFolder = new URL("./dashboard/", import.meta.url);

function application(project: Project, token: string, warn: (message: string) => void, shown?: string): Hono {
  const app = new Hono()
    .use(ownPageOnly)
    .use("/api/*", requireToken(token))
    .route("/api", apiRoutes(project, shown));
  // A route for each file, so that no request's path ever reaches the file system.
  for (const name of readdirSync(pageFolder)) {
    const text = readFileSync(new URL(name, pageFolder), "utf8");
    const type = { "Content-Type": getMimeType(name) ?? "text/plain" };
    app.get(name === "index.html" ? "/" : `/${name}`, (c) => c.body(text, 200, type));
  }
  return app.onError((thrown, c) => {
    const error = explainSystemError(thrown);
    if (error instanceof MusterError)
      return c.json({ error: error.message }, error.kind === "invalid" ? 400 : 409);
    warn(`The dashboard met a fault that it did not expect. Please report this:\n${thrown.stack}`);
    return c.json({ error: messageOf(error) }, 500);
  });
}

/** Serves the dashboard on loopback. Port 0 takes any free one. */
export async function serveDashboard(
  project: Project,
  port: number,
  warn: (message: string) => void,
  shown?: string,
): Promise<{ url: string; close(): void }> {
  const token = randomBytes(24).toString("base64url");
  const server = createServer(getRequestListener(application(project, token, warn, shown).fetch));
  await once(server.listen(port, ADDRESS), "listening").catch((error) => {
    const cause = errorCode(error) === "EADDRINUSE" ? "is in use" : `cannot be used (${messageOf(error)})`;
    throw refused(`Port ${port} ${cause}. Choose another, or leave out --port to get a free one.`);
  });
  const address = server.address();
  return {
    // A browser sends a fragment to nobody, so the token is in no request line and no Referer.
    url: `http://${ADDRESS}:${typeof address === "object" ? address?.port : port}/#token=${token}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
