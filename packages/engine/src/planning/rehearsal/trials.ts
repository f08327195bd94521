import { type Snapshot, UnsavedEdits } from "@muster/git";
import { withExactArguments } from "@muster/host";
import { digestOf, type Trial, type Trials } from "../../store/rehearsals.ts";
import { commandArguments } from "../../workspace/job.ts";
import type { CheckResult, ShellCommand } from "../../workspace/shell.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { readEnding } from "./read-ending.ts";
import type { Prepared, Scratch } from "./scratch.ts";

const DEFAULT_SECONDS = 60;
/** A whole rehearsal may take this many times one command's limit. */
const LIMITS_IN_ALL = 5;
const DIFF_BYTES = 6000;

export interface TrialParts {
  workspace: Workspace;
  scratch: Scratch;
  commit: string;
  signal: AbortSignal;
  /** Commands that were tried before. New ones are added. */
  trials: Trials;
  /** Called before a command starts, and after its result is in `trials`. */
  onStart?(taskId: number | undefined): Promise<void>;
  onTried?(): Promise<void>;
}

/** On whose behalf, and on which files, commands are tried. */
export interface Terms {
  taskId?: number;
  /** A model has a hand in these commands, and nobody has approved them. */
  byModel: boolean;
  files: readonly string[];
  /** Its codemod works on a command's findings, and so may exit 1 for those that it could not mend. */
  autofixes?: boolean;
}

const untried = (ending: string, output = ""): Trial => ({ result: "untried", ending, output });
const lacksSetup = ({ reason }: CheckResult) => untried(`was not tried, since ${reason}`);

/** Runs commands on clean checkouts of one commit, each at most once and for a short time. */
export class TrialRunner {
  readonly #parts: TrialParts;
  readonly #limitMs: number;
  #spentMs = 0;

  constructor(parts: TrialParts) {
    this.#parts = parts;
    this.#limitMs = (parts.workspace.settings.rehearseTimeout ?? DEFAULT_SECONDS) * 1000;
  }

  /** Runs a codemod, and keeps what it changed. With `again`, also if it was tried before. */
  async codemod(text: string, terms: Terms, again = false): Promise<Trial> {
    const { workspace, commit } = this.#parts;
    return this.inCheckout("run", text, terms, again, async (command, { worktree }) => {
      const ran = await workspace.shell.run({ ...command, confined: terms.byModel });
      const ended = terms.autofixes && ran.exitCode === 1 ? { ...ran, ok: true } : ran;
      const trial = readEnding(ended, worktree.path);
      // The run goes by the exit code too, whatever was printed.
      if (!ended.ok) return trial;
      let snapshot: Snapshot | undefined;
      try {
        snapshot = await worktree.snapshot();
      } catch (error) {
        if (error instanceof UnsavedEdits)
          return { result: "failed", ending: "left edits that cannot land", output: error.message };
        throw error;
      }
      if (!snapshot) return trial;
      const diff = await workspace.repo.diff(commit, snapshot.commit, { maxBytes: DIFF_BYTES });
      const strays = snapshot.changed.flatMap(({ path, status }) =>
        terms.files.length > 0 && status === "modified" && !terms.files.includes(path) ? path : [],
      );
      return {
        ...trial,
        result: "passed",
        change: { commit: snapshot.commit, diff, strays: strays.slice(0, 20) },
      };
    });
  }

  /** Runs checks on the commit as it is. */
  checksBefore(texts: readonly string[], terms: Terms): Promise<Trial[]> {
    return this.#checks(texts, terms);
  }

  /** Runs checks on a fresh checkout of a codemod's work, up to the first that does not pass, as the run will. */
  checksAfter(texts: readonly string[], terms: Terms, codemod: string): Promise<Trial[]> {
    return this.#checks(texts, terms, codemod);
  }

  /** Lets `work` run a command on a clean checkout, unless it has been tried. */
  async inCheckout(
    kind: string,
    text: string,
    terms: Terms,
    again: boolean,
    work: (command: ShellCommand, checkout: Prepared) => Promise<Trial>,
  ): Promise<Trial> {
    const { scratch, commit } = this.#parts;
    return this.#once(
      this.#key(kind, text, terms),
      terms,
      again,
      () => scratch.prepared(commit),
      (checkout) => work(this.#command(text, terms, checkout.worktree.path), checkout),
    );
  }

  async #checks(texts: readonly string[], terms: Terms, codemod?: string, again = false): Promise<Trial[]> {
    const { workspace, trials } = this.#parts;
    let checkout: Promise<Prepared> | undefined;
    const open = () => {
      checkout ??= this.#checkoutAfter(codemod, terms);
      return checkout;
    };
    const results: Trial[] = [];
    let skipped = false;
    for (const text of texts) {
      const key = this.#key(["accept", codemod], text, terms);
      const known = !again && key in trials;
      const trial = await this.#once(key, terms, again, open, async ({ worktree: { path } }) =>
        readEnding(await workspace.shell.run(this.#command(text, terms, path)), path),
      );
      results.push(trial);
      if (codemod !== undefined && trial.result !== "passed") {
        // An earlier check may make what this one needs, as a build does.
        const mayLack = skipped && !known && trial.result !== "untried";
        return mayLack ? this.#checks(texts, terms, codemod, true) : results;
      }
      skipped ||= known;
    }
    return results;
  }

  async #checkoutAfter(codemod: string | undefined, terms: Terms): Promise<Prepared> {
    const { workspace, scratch, commit } = this.#parts;
    if (codemod === undefined) return scratch.prepared(commit);
    let { change } = await this.codemod(codemod, terms);
    if (change && !(await workspace.repo.resolve(change.commit)))
      ({ change } = await this.codemod(codemod, terms, true));
    return scratch.prepared(
      commit,
      change && { commit: change.commit, confined: terms.byModel, timeoutMs: this.#limitMs },
    );
  }

  async #once(
    key: string,
    terms: Terms,
    again: boolean,
    open: () => Promise<Prepared>,
    work: (checkout: Prepared) => Promise<Trial>,
  ): Promise<Trial> {
    const { trials, onStart, onTried, signal } = this.#parts;
    const known = trials[key];
    if (known && !again) return known;
    if (this.#spentMs >= this.#limitMs * LIMITS_IN_ALL)
      return untried("was not tried, since the rehearsal ran out of time");
    await onStart?.(terms.taskId);
    const opening = performance.now();
    const checkout = await open();
    // The first checkout may have to install, which says nothing of how long the rest will take.
    const started = this.#spentMs === 0 ? performance.now() : opening;
    const trial = checkout.brokenSetup ? lacksSetup(checkout.brokenSetup) : await work(checkout);
    signal.throwIfAborted();
    this.#spentMs += performance.now() - started;
    trials[key] = trial;
    await onTried?.();
    return trial;
  }

  #key(kind: unknown, text: string, { taskId, byModel, files, autofixes }: Terms): string {
    const { commit, workspace } = this.#parts;
    const { setup, sandbox, allowDomains, allowWrite, denyRead, copyIgnored } = workspace.settings;
    const surroundings = [
      commit,
      setup,
      sandbox,
      allowDomains,
      allowWrite,
      denyRead,
      copyIgnored,
      this.#limitMs,
    ];
    const id = JSON.stringify([kind, text]).includes("MUSTER_TASK_ID") && taskId;
    return digestOf([surroundings, kind, text, files, byModel, autofixes, id]);
  }

  #command(text: string, { taskId, byModel, files }: Terms, cwd: string): ShellCommand {
    const { workspace, signal } = this.#parts;
    const ofTask = { MUSTER_TASK_ID: String(taskId), MUSTER_OWNER: "rehearsal", MUSTER_ATTEMPT: "1" };
    return {
      ...withExactArguments(text, commandArguments(files)),
      cwd,
      variables: { ...(taskId !== undefined && ofTask), MUSTER_REHEARSAL: "1" },
      confined: byModel || workspace.confinesChecks,
      name: taskId === undefined ? "rehearsal" : `rehearsal-${taskId}`,
      timeoutMs: this.#limitMs,
      signal,
    };
  }
}
