// Ways to choose the next kill. Each is given the kills so far, and returns how to start the CLI.
import { createHash } from "node:crypto";
import { signalProcess } from "../../packages/host/src/processes/tree.ts";
import { startCli } from "../support/cli.ts";
import { withFault } from "./witness.ts";

const HOWS = ["alone", "group", "tree"];
const faulty = (fault) => (project, args, env) => startCli(project, args, withFault(fault, env));

/** Whole numbers below a limit. The seed fixes them; how the processes interleave is up to the machine. */
function dice(seed) {
  let rolls = 0;
  return (limit) => createHash("sha256").update(`${seed}/${rolls++}`).digest().readUInt32BE() % limit;
}

const timed = (wholeGroup, delay) => (project, args, env) => {
  const cli = startCli(project, args, { env });
  // Counted from its first output, so that a slow machine does not spend every kill on Node's start.
  cli.child.stderr.once("data", () => {
    const timer = setTimeout(() => signalProcess(cli.child.pid * (wholeGroup ? -1 : 1), "SIGKILL"), delay);
    cli.child.once("exit", () => clearTimeout(timer));
  });
  return cli;
};

/** Kills after a random durable step within `reach` of a start, or at a random moment. */
export function atRandom(seed, reach) {
  const roll = dice(seed);
  return () => {
    if (roll(4) === 0) return timed(roll(2) === 0, roll(reach * 2));
    const how = HOWS[roll(3)];
    // Ref updates are rare among the steps, and the most telling.
    const when = roll(5) === 0 ? { matching: "update-ref", step: 1 + roll(8) } : { step: 1 + roll(reach) };
    return faulty({ how, ...when });
  };
}

/** Kills with each of these faults in turn, and then as `rest` says. */
export const aimed = (faults, rest) => (points) =>
  points.length < faults.length ? faulty(faults[points.length]) : rest(points);

/** Kills after the first step of a kind that neither this run nor an `earlier` one was killed at. */
export const atNewKinds = (earlier) => (points) =>
  faulty({ how: HOWS[(earlier.length + points.length) % 3], except: [...earlier, ...points] });
