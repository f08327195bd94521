import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { cliPath } from "../../test/support/cli.ts";
import {
  call,
  type ScriptRequest,
  type ServerOptions,
  startMessagesServer,
} from "../../test/support/messages-server.ts";
import { makeScratch } from "../../test/support/scratch.ts";

export const TURNS = 15;

interface Load {
  tasks: number;
  jobs: number;
  /** The size of the file that an agent reads in each turn but its last two. */
  fileBytes: number;
  server?: ServerOptions;
  /** Awaited before an agent gets its last reply. */
  beforeLastReply?: () => Promise<void>;
}

const source = (seed: number, bytes: number) =>
  Array.from({ length: bytes / 50 }, (_, line) =>
    `export const value${line} = compute(${seed}, ${line});`.padEnd(49),
  ).join("\n");

/** Runs agents through the CLI on the scripted server. Each reads files, writes one and reports. */
export async function runAgents({ tasks, jobs, fileBytes, server: options, beforeLastReply }: Load) {
  const scratch = makeScratch();
  const script = async ({ turn, taskId }: ScriptRequest) => {
    if (turn < TURNS - 2) return call("read_file", { path: `src/${turn}.js` });
    if (turn === TURNS - 2) return call("write_file", { path: `${taskId}.txt`, content: "done\n" });
    await beforeLastReply?.();
    return call("TaskOutput", { status: "completed", summary: "Done." });
  };
  const server = await startMessagesServer(script, { keepBodies: false, ...options });
  try {
    scratch.init();
    scratch.commit(
      Object.fromEntries(Array.from({ length: TURNS }, (_, i) => [`src/${i}.js`, source(i, fileBytes)])),
    );
    const list = Array.from({ length: tasks }, (_, i) => ({ key: `t${i}`, subject: `Task ${i}` }));
    const peak = join(scratch.root, "peak.txt");
    scratch.write({
      "../plan.json": JSON.stringify({ goal: "Benchmark", sandbox: "off", jobs, attempts: 1, tasks: list }),
      "../peak.cjs": `process.on("exit", () =>
        require("node:fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`,
    });
    const args = ["--require", "../peak.cjs", cliPath, "run", "--plan", "../plan.json", "--yes", "--json"];
    const env = { ...scratch.env, ...server.env };
    await promisify(execFile)(process.execPath, args, { cwd: scratch.dir, env, maxBuffer: 1 << 28 });
    if (server.requests.length !== tasks * TURNS) {
      throw new Error(`Expected ${tasks * TURNS} requests, and there were ${server.requests.length}.`);
    }
    const megabytes = Number(readFileSync(peak, "utf8")) / 1024;
    return { ...server.usage(), atOnce: server.peakConcurrency, megabytes };
  } finally {
    await server.close();
    scratch.remove();
  }
}
