import { clip } from "@muster/host";
import { bullets, paragraphs, section } from "../workers/brief.ts";
import type { Job } from "../workspace/job.ts";

/**
 * All that a worker must know as one text, for a worker that keeps no conversation between rounds.
 * Its report must carry `notesHeard`, or a task that was given a note goes round again.
 */
export async function wholeBrief({
  spec,
  port,
  conflicts,
}: Job): Promise<{ text: string; notesHeard: number }> {
  if (!spec.agent) throw new Error(`Task #${spec.task.id} was given to a worker without a brief.`);
  const { context, brief, feedback } = spec.agent;
  const notes = await port.notes();
  // The brief already tells of the last failure.
  const repeats = spec.lastFailure !== undefined && feedback?.includes(spec.lastFailure);
  const text = paragraphs(
    context,
    brief,
    section("Answers and changes of plan", bullets(notes)),
    section("Why the work came back", !repeats && feedback),
    section(
      "Conflicts",
      conflicts.length > 0 &&
        `These files hold conflict markers: ${clip(conflicts.join(", "), 2000)}. Resolve them so that both changes survive.`,
    ),
    (spec.work ?? spec.checkpoint) !== undefined &&
      "The working files may hold earlier edits for this task. Look at `git status` and continue from them.",
  );
  return { text, notesHeard: notes.length };
}
