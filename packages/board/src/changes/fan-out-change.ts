import { isDeepStrictEqual } from "node:util";
import { refused } from "@muster/host";
import { commandsOf } from "../model/for-each.ts";
import { listIds, type Task } from "../model/task.ts";

const INHERITED = ["description", "run", "accept", "priority", "estimate", "timeout", "fallback"] as const;

export interface ChildChange {
  child: Task;
  /** Empty when the child stays as it is. */
  patch: Partial<Task>;
  /** Changed fields in which the child has a value of its own. */
  kept: string[];
}

const byModel = (task: Task, command: string) => task.modelCommands?.includes(command) ?? false;

/** A command's author comes down with it. A command that the child keeps for itself keeps its author. */
function modelCommandsOf(child: Task, next: Task, before: Task, after: Task): string[] {
  return commandsOf(next).filter((command) => {
    const handedDown =
      commandsOf(after).includes(command) &&
      (!commandsOf(child).includes(command) || byModel(before, command) !== byModel(after, command));
    return byModel(handedDown ? after : child, command);
  });
}

/** What a change to an expanded fan-out means for each child. A child follows in the fields that it still shares. */
export function childChanges(before: Task, after: Task, children: () => readonly Task[]): ChildChange[] {
  if (!before.forEach || !before.expanded || !after.expanded) return [];
  const differs = (key: keyof Task, a = before, b = after) => !isDeepStrictEqual(a[key], b[key]);
  if (differs("forEach")) {
    throw refused(
      `Task #${before.id} has already made its children, so its forEach cannot change. ` +
        "Cancel the children that you do not want, or add a new fan-out.",
    );
  }
  const changed = INHERITED.filter((key) => differs(key));
  if (changed.length === 0 && !differs("modelCommands")) return [];
  // One without files was added by hand, and inherited nothing.
  return children()
    .filter((child) => child.files.length > 0)
    .map((child) => {
      if (child.status === "completed") return { child, patch: {}, kept: [] };
      const following = changed.filter((key) => !differs(key, before, child));
      const patch: Partial<Task> = Object.fromEntries(following.map((key) => [key, after[key]]));
      const written = modelCommandsOf(child, { ...child, ...patch }, before, after);
      if (!isDeepStrictEqual(written, child.modelCommands ?? []))
        patch.modelCommands = written.length > 0 ? written : undefined;
      return {
        child,
        patch,
        kept: changed.filter((key) => !following.includes(key) && differs(key, after, child)),
      };
    });
}

/** Tells the user which children followed, and which did not and why. */
export function describeChildChanges(changes: readonly ChildChange[]): string[] {
  const followed = changes.filter(({ patch }) => Object.keys(patch).length > 0);
  const line = (some: readonly ChildChange[], say: (ids: string) => string) =>
    some.length > 0 ? say(listIds(some.map(({ child }) => child.id))) : [];
  const being = (status: Task["status"], among: readonly ChildChange[]) =>
    among.filter(({ child }) => child.status === status);
  const own = changes.filter(({ kept }) => kept.length > 0);
  const ownFields = [...new Set(own.flatMap(({ kept }) => kept))].join(", ");
  return [
    line(followed, (ids) => `Children that follow: ${ids}.`),
    line(own, (ids) => `Children that keep their own ${ownFields}: ${ids}. Update each to change that.`),
    line(
      being("in_progress", followed),
      (ids) =>
        `Already running with the old values, and may land so: ${ids}. To start one again, \`muster cancel\` and \`muster retry\` it.`,
    ),
    line(being("failed", followed), (ids) => `Failed, and waiting for \`muster retry\`: ${ids}.`),
    line(being("completed", changes), (ids) => `Already completed, and not done again: ${ids}.`),
  ].flat();
}
