import { assignments, type Board, isReady } from "@muster/board";
import { claimTask, releaseTask, renewClaim } from "@muster/engine/tasks";
import { oneLine, refused } from "@muster/host";
import type { Command } from "commander";
import { contextOf } from "../../invocation/context.ts";
import { parseId } from "../../invocation/ids.ts";
import { formatTaskLine } from "../../views/task-line.ts";

function whyNone(board: Board): string {
  const [assigned] = assignments(board, [...board.read().tasks.values()].filter(isReady));
  if (!assigned) return "No task is ready to claim. `muster blocked` shows what the others wait for.";
  const [id, owner] = assigned;
  return `Every ready task is assigned to someone else, such as #${id} to ${oneLine(owner)}. Give its id to take one.`;
}

export async function claim(command: Command, idText: string | undefined): Promise<void> {
  const context = contextOf(command);
  const { board, print, warn } = context;
  const { owner, lease } = command.opts<{ owner: string; lease: number }>();
  const id = idText === undefined ? undefined : parseId(idText);
  const won = await claimTask(context, { id, owner, lease }, (problem) => warn(problem.message));
  if (!won) throw refused(whyNone(board));
  const { task, token } = won;
  print(
    { task, token },
    `Claimed ${formatTaskLine(task)}\nToken: ${token}\nLease until: ${won.claim.expiresAt}`,
  );
}

export async function heartbeat(command: Command, idText: string): Promise<void> {
  const context = contextOf(command);
  const id = parseId(idText);
  const { token } = command.opts<{ token: string }>();
  const { task, expiresAt: until } = await renewClaim(context, id, token);
  context.print(task, `${oneLine(task.owner)} holds #${id}${until ? ` until ${until}` : ""}.`);
}

export async function release(command: Command, idText: string): Promise<void> {
  const context = contextOf(command);
  const id = parseId(idText);
  const { token, reason } = command.opts<{ token?: string; reason?: string }>();
  if (token === undefined) return (await import("../run/take.ts")).giveBack(context, id, reason);
  const task = await releaseTask(context, id, token, reason);
  context.print(task, `Released ${formatTaskLine(task)}`);
}
