import {
  answerTask,
  approveRun,
  approveTask,
  cancelRun,
  cancelTask,
  conversationsOf,
  latestRunId,
  type Project,
  requireLatest,
  retryTask,
  taskConversations,
  taskDiff,
  taskLog,
  taskStory,
  waitingDraft,
  watchOverview,
} from "@muster/engine";
import { invalid } from "@muster/host";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { parseId } from "../invocation/ids.ts";

const idOf = (c: Context) => parseId(c.req.param("id") ?? "");

async function field(c: Context, name: string): Promise<string> {
  const body = await c.req.json().catch(() => undefined);
  const value = z.record(z.string(), z.string()).safeParse(body).data?.[name];
  if (value === undefined) throw invalid(`The request needs a JSON body with the text field "${name}".`);
  return value;
}

/** The dashboard's data and actions. Each is one call to the engine. Without `shown`, it follows the latest run. */
export function apiRoutes(project: Project, shown?: string): Hono {
  const { board } = project;
  const runShown = () => shown ?? latestRunId(board);
  const tooLarge = (c: Context) => c.json({ error: "The request is over 1 MB. Shorten the text." }, 413);
  return new Hono()
    .get("/events", (c) =>
      streamSSE(c, async (stream) => {
        const gone = new AbortController();
        stream.onAbort(() => gone.abort());
        for await (const message of watchOverview(board, gone.signal, shown)) {
          await stream.writeSSE({ data: JSON.stringify(message) });
        }
      }),
    )
    .get("/draft", async (c) => c.json(await waitingDraft(project, runShown())))
    .get("/lead/conversations", async (c) => c.json(await conversationsOf(board, runShown(), "lead")))
    .get("/tasks/:id", (c) => c.json(taskStory(board, idOf(c), shown)))
    .get("/tasks/:id/conversations", async (c) => c.json(await taskConversations(board, idOf(c), shown)))
    .get("/tasks/:id/diff", async (c) => c.json(await taskDiff(project, idOf(c), shown)))
    .get("/tasks/:id/log", (c) => c.json(taskLog(board, idOf(c), c.req.query("name") ?? "", shown)))
    .post("*", bodyLimit({ maxSize: 1_000_000, onError: tooLarge }))
    .post("*", (_c, next) => {
      // A task of an earlier run may belong to the latest by now.
      if (shown !== undefined) requireLatest(board, shown);
      return next();
    })
    .post("/approve", async (c) => {
      const [shown, runId] = [await field(c, "fingerprint"), runShown()];
      await approveRun(project, runId, shown);
      return c.json({ runId });
    })
    .post("/cancel", async (c) => {
      const runId = await field(c, "runId");
      await cancelRun(project, runId);
      return c.json({ runId });
    })
    .post("/tasks/:id/answer", async (c) =>
      c.json(await answerTask(project, idOf(c), await field(c, "text"))),
    )
    .post("/tasks/:id/approve", async (c) => c.json(await approveTask(project, idOf(c))))
    .post("/tasks/:id/retry", async (c) => c.json(await retryTask(project, idOf(c))))
    .post("/tasks/:id/cancel", async (c) => c.json(await cancelTask(project, idOf(c))));
}
