// A rehearsal's results, for the lead and for the person who approves.
import type { Task } from "@muster/board";
import { bullets, paragraphs } from "../../model/prose.ts";
import { commandsDigest, digestOf, type Rehearsed } from "../../store/rehearsals.ts";

const MOST_TOLD = 20;

const nameOf = ({ taskId }: Rehearsed) => (taskId === undefined ? "The whole run" : `#${taskId}`);

/** Leaves out the results of commands that have changed since. */
export function stillTrue(results: readonly Rehearsed[], tasks: readonly Task[]): Rehearsed[] {
  const digests = new Map(tasks.map((task) => [task.id, commandsDigest(task)]));
  return results.filter(({ taskId, digest }) => taskId === undefined || digests.get(taskId) === digest);
}

export const problemsOf = (results: readonly Rehearsed[]): string[] =>
  results.flatMap((result) =>
    result.notes.flatMap(({ level, text }) =>
      level === "problem" ? `${nameOf(result)}, in rehearsal: ${text}` : [],
    ),
  );

/** What the lead should hear. A `key` changes with the command, so a mend that fails alike is heard of too. */
export const objectionsOf = (results: readonly Rehearsed[]): { key: string; text: string }[] =>
  results.flatMap((result) =>
    result.notes.flatMap(({ level, text, command, output }) => {
      if (level !== "problem" && level !== "doubt") return [];
      const line = `${nameOf(result)}: ${text}`;
      const printed = output ? `\n  It printed:\n${output.replace(/^/gm, "    ")}` : "";
      return { key: digestOf([line, command]), text: line + printed };
    }),
  );

/** What went well is worth no request of its own, but comes along with what did not. */
export function tellObjections(
  objections: readonly { text: string }[],
  results: readonly Rehearsed[],
): string | false {
  const well = results.flatMap((result) =>
    result.notes.flatMap(({ level, text }) => (level === "ok" ? `${nameOf(result)}: ${text}` : [])),
  );
  const more = objections.length - MOST_TOLD;
  return (
    objections.length > 0 &&
    paragraphs(
      "Muster rehearsed your commands on a clean checkout, without keeping anything, and found:",
      objections
        .slice(0, MOST_TOLD)
        .map(({ text }) => `- ${text}`)
        .join("\n"),
      more > 0 && `There are ${more} more.`,
      well.length > 0 && `These went as they should:\n${bullets(well.slice(0, MOST_TOLD))}`,
    )
  );
}
