import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { signalProcess } from "../../packages/host/src/process-tree.ts";
import { startCli } from "../support/cli.ts";
import { startMessagesServer } from "../support/messages-server.ts";
import { makeScratch } from "../support/scratch.ts";
import { repliesIn, transcriptsOf, watchInvariants } from "./invariants.ts";
import { BRANCH, replyTo, startingFiles, verifyCommand } from "./scenario.ts";
import { dirtyCheckout, eventsOf, runFolders, survivors, withFault } from "./witness.ts";

const HANG_MS = 90_000;

/** Whole numbers below a limit. The seed fixes them; how the processes interleave is up to the machine. */
function dice(seed) {
  let rolls = 0;
  return (limit) => createHash("sha256").update(`${seed}/${rolls++}`).digest().readUInt32BE() % limit;
}

/** Starts the CLI and kills it after a random durable step, or at a random moment. */
function startDoomed(project, args, env, roll, reach) {
  if (roll(4) > 0) {
    const how = ["alone", "group", "tree"][roll(3)];
    // Ref updates are rare among the steps, and the most telling.
    const when = roll(5) === 0 ? { matching: "update-ref", step: 1 + roll(8) } : { step: 1 + roll(reach) };
    return startCli(project, args, withFault({ how, ...when }, env));
  }
  const cli = startCli(project, args, { env });
  const [target, delay] = [roll(2) ? cli.child.pid : -cli.child.pid, roll(reach * 2)];
  // Counted from its first output, so that a slow machine does not spend every kill on Node's start.
  cli.child.stderr.once("data", () => {
    const timer = setTimeout(() => signalProcess(target, "SIGKILL"), delay);
    cli.child.once("exit", () => clearTimeout(timer));
  });
  return cli;
}

/** Carries the scenario to its end through up to `kills` kills. Each falls within `reach` steps of a start. */
export async function killRun({ seed, kills, reach = 120 }) {
  const project = makeScratch();
  project.init(startingFiles);
  dirtyCheckout(project);
  const invariants = watchInvariants(project);
  const server = await startMessagesServer(
    (request) => {
      const name = request.role === "lead" ? "lead.jsonl" : `task-${request.taskId}.1.jsonl`;
      assert.equal(
        repliesIn(transcriptsOf(project).get(name)),
        request.turn,
        "no recorded reply is bought again",
      );
      return replyTo(request, project.root);
    },
    { keepBodies: false },
  );
  const start = ["run", "Do it all", "--yes", "--branch", BRANCH, "--sandbox", "off"];
  const roll = dice(seed);
  const points = [];
  const resumes = () => eventsOf(project).filter(({ event }) => event === "run.resumed").length;
  try {
    for (;;) {
      const begun = runFolders(project).length > 0;
      const args = [...(begun ? ["resume"] : [...start, "--verify", verifyCommand(project.root)]), "--json"];
      const [orphans, resumed] = [survivors(project), resumes()];
      const cli =
        points.length < kills
          ? startDoomed(project, args, server.env, roll, reach)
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
      `Seed ${seed} failed after ${where}. Its files are in ${project.root}.\n${cause.message}`,
      { cause },
    );
  } finally {
    for (const pid of survivors(project)) signalProcess(pid, "SIGKILL");
    await server.close();
  }
}
