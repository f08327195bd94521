import { onTestFinished } from "vitest";
import { startCli } from "./cli.ts";
import { makeScratch } from "./scratch.ts";

/** A scratch folder for one test, with `muster(...args)` and `start(args, options)` for the built CLI. */
export function folder() {
  const scratch = makeScratch();
  const started = [];
  onTestFinished(async () => {
    for (const { child } of started) child.kill("SIGTERM");
    await Promise.all(started.map(({ done }) => done));
    scratch.remove();
  });
  const start = (args, options = {}) => {
    const cli = startCli(scratch, args, options);
    started.push(cli);
    return cli;
  };
  return { ...scratch, start, muster: (...args) => start(args).done };
}

/** The same, as a git repository with one commit of `files`. */
export function repository(files = undefined) {
  const project = folder();
  return { ...project, base: project.init(files) };
}
