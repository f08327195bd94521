import {
  answerTask,
  approveRun,
  approveTask,
  cancelRun,
  cancelTask,
  conversationsOf,
  latestRunId,
  type Project,
  retryTask,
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

/** The dashboard's data and actions. Each is one call to the engine. */
export function apiRoutes(project: Project): Hono {
  const { board } = project;
  const tooLarge = (c: Context) => c.json({ error: "The request is over 1 MB. Shorten the text." }, 413);
  return new Hono()
    .get("/events", (c) =>
      streamSSE(c, async (stream) => {
        const gone = new AbortController();
        stream.onAbort(() => gone.abort());
        for await (const message of watchOverview(board, gone.signal)) {
          await stream.writeSSE({ data: JSON.stringify(message) });
        }
      }),
    )
    .get("/draft", async (c) => c.json(await waitingDraft(project, latestRunId(board))))
    .get("/lead/conversations", async (c) => c.json(await conversationsOf(board, latestRunId(board), "lead")))
    .get("/tasks/:id", (c) => c.json(taskStory(board, idOf(c))))
    .get("/tasks/:id/conversations", async (c) =>
      c.json(await conversationsOf(board, board.get(idOf(c)).runId, idOf(c))),
    )
    .get("/tasks/:id/diff", async (c) => c.json(await taskDiff(project, idOf(c))))
    .get("/tasks/:id/log", (c) => c.json(taskLog(board, idOf(c), c.req.query("name") ?? "")))
    .post("*", bodyLimit({ maxSize: 1_000_000, onError: tooLarge }))
    .post("/approve", async (c) => {
      const [shown, runId] = [await field(c, "fingerprint"), latestRunId(board)];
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
