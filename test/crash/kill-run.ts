import assert from "node:assert/strict";
import { signalProcess } from "../../packages/host/src/processes/tree.ts";
import { startCli } from "../support/cli.ts";
import { startMessagesServer } from "../support/messages-server.ts";
import { makeScratch } from "../support/scratch.ts";
import { repliesIn, transcriptsOf, watchInvariants } from "./invariants.ts";
import { BRANCH, replyTo, startingFiles, verifyCommand } from "./scenario.ts";
import { dirtyCheckout, eventsOf, runFolders, survivors } from "./witness.ts";

const HANG_MS = 90_000;

/** A task's reviews are named by their rounds, and the latest is the one that asks. */
function transcriptOf({ role, taskId }, transcripts) {
  if (role !== "reviewer") return role === "lead" ? "lead.jsonl" : `task-${taskId}.1.jsonl`;
  const reviews = [...transcripts.keys()].filter((name) => name.startsWith(`task-${taskId}.1.review-`));
  return reviews.sort().at(-1);
}

/** Carries the scenario to its end through up to `kills` kills, which `killer` places. See killers.ts. */
export async function killRun({ name, killer, kills = Number.POSITIVE_INFINITY }) {
  const project = makeScratch();
  project.init(startingFiles);
  dirtyCheckout(project);
  const invariants = watchInvariants(project);
  const server = await startMessagesServer(
    (request) => {
      const transcripts = transcriptsOf(project);
      assert.equal(
        repliesIn(transcripts.get(transcriptOf(request, transcripts))),
        request.turn,
        "no recorded reply is bought again",
      );
      return replyTo(request, project.root);
    },
    { keepBodies: false, reviews: true },
  );
  const start = ["run", "Do it all", "--yes", "--branch", BRANCH, "--sandbox", "off"];
  const points = [];
  const resumes = () => eventsOf(project).filter(({ event }) => event === "run.resumed").length;
  try {
    for (;;) {
      const begun = runFolders(project).length > 0;
      const args = [...(begun ? ["resume"] : [...start, "--verify", verifyCommand(project.root)]), "--json"];
      const [orphans, resumed] = [survivors(project), resumes()];
      const cli =
        points.length < kills
          ? killer(points)(project, args, server.env)
          : startCli(project, args, { env: server.env });
      const hang = setTimeout(() => cli.child.kill("SIGABRT"), HANG_MS);
      const result = await cli.done;
      clearTimeout(hang);
      assert.deepEqual(server.violations, []);
      if (resumes() > resumed) {
        const left = survivors(project).filter((pid) => orphans.includes(pid));
        assert.deepEqual(left, [], "a resume first ends the orphans");
      }
      if (result.signal !== "SIGKILL") {
        assert.equal(result.code, 0, `the run ends well:\n${result.text}`);
        break;
      }
      points.push(/^killed after: (.*)$/m.exec(result.stderr)?.[1] ?? "a random moment");
      invariants.afterKill();
    }
    const { conflicts } = invariants.atEnd();
    const recorded = [...transcriptsOf(project).values()].reduce((sum, lines) => sum + repliesIn(lines), 0);
    const sent = server.requests.filter(({ delivered }) => delivered).length;
    project.remove();
    return { points, conflicts, recorded, unrecorded: sent - recorded };
  } catch (cause) {
    const where = `kill ${points.length} (${points.at(-1)})`;
    throw new Error(
      `Run ${name} failed after ${where}. Its files are in ${project.root}.\n${cause.message}`,
      { cause },
    );
  } finally {
    for (const pid of survivors(project)) signalProcess(pid, "SIGKILL");
    await server.close();
  }
}
