// Results are kept by commit, so a crash, a withdrawn batch or a new base cannot leave them out of step.

import { join } from "node:path";
import type { Board } from "@muster/board";
import type { Repository } from "@muster/git";
import { refused, writeDurably } from "@muster/host";
import { z } from "zod";
import { type RunRecord, settingsOf } from "../../model/run.ts";
import { readStored, writeStored } from "../../store/stored.ts";
import { failing } from "./compare.ts";
import { type Tests, tallySchema } from "./tally.ts";

const testsSchema = z.array(z.tuple([z.string(), tallySchema]));
const baselineSchema = z.object({ command: z.string(), exitCode: z.number(), tests: testsSchema });
const stepSchema = z.object({ baseline: z.string(), changes: testsSchema });

export interface Baseline {
  commit: string;
  /** The command that runs every test, and how it ended there. */
  command: string;
  exitCode: number;
  tests: Tests;
}

export interface Known {
  baseline: Baseline;
  tests: Tests;
}

const ANCESTORS_SEARCHED = [100, 100_000];

/** The tests' results on a run's base, and on each commit that passed since. */
export class KnownResults {
  readonly #board: Board;
  readonly #folder: string;

  constructor(board: Board, runId: string) {
    this.#board = board;
    this.#folder = `runs/${runId}/tests`;
  }

  saveBaseline(baseline: Baseline, runBase: string): void {
    const { commit, command, exitCode, tests } = baseline;
    this.#write(`baseline-${commit}`, { command, exitCode, tests: [...tests] });
    this.save(commit, { baseline, tests });
    this.#write(`from-${runBase}`, { baseline: commit, changes: [] });
  }

  save(commit: string, { baseline, tests }: Known): void {
    const changes = [...tests].filter(
      ([id, tally]) => JSON.stringify(tally) !== JSON.stringify(baseline.tests.get(id)),
    );
    this.#write(commit, { baseline: baseline.commit, changes });
  }

  /** The baseline of a run that has this base. */
  from(runBase: string): Known | undefined {
    return this.at(`from-${runBase}`);
  }

  at(commit: string): Known | undefined {
    const step = this.#read(commit, stepSchema);
    const stored = step && this.#read(`baseline-${step.baseline}`, baselineSchema);
    if (!step || !stored) return undefined;
    const baseline = { ...stored, commit: step.baseline, tests: new Map(stored.tests) };
    return { baseline, tests: new Map([...stored.tests, ...step.changes]) };
  }

  /** The results of `commit` or of its nearest ancestor that has any. */
  async nearest(repo: Repository, commit: string): Promise<Known> {
    for (const most of ANCESTORS_SEARCHED) {
      const history = await repo.git(["rev-list", "--first-parent", `--max-count=${most}`, commit]);
      for (const ancestor of history.trim().split("\n")) {
        const known = this.at(ancestor);
        if (known) return known;
      }
    }
    throw refused(
      `The tests' results on the base are missing from the board's ${this.#folder}. Restore that folder, or end the run with \`muster cancel\`.`,
    );
  }

  #read<S extends z.ZodType>(name: string, schema: S): z.output<S> | undefined {
    return readStored(this.#board, `${this.#folder}/${name}.json`, schema);
  }

  #write(name: string, value: object): void {
    const writeFile = (path: string, text: string) => writeDurably(join(this.#board.dir, path), text);
    writeStored({ readFile: () => undefined, writeFile }, `${this.#folder}/${name}.json`, value);
  }
}

/** The tests that were failing before the run, and those of them that passed when its own checks last ran. */
export function exemptionsOf(
  board: Board,
  record: RunRecord,
): Record<"exempt" | "fixed" | "excused", string[]> | undefined {
  const { junit, exemptTests: excused = [] } = settingsOf(record);
  if (!junit?.length) return undefined;
  const results = new KnownResults(board, record.runId);
  const exempt = failing(results.from(record.base)?.tests ?? new Map());
  const last = record.finalChecks && results.at(record.finalChecks.commit);
  return { exempt, excused, fixed: exempt.filter((id) => last?.tests.get(id)?.failed === 0) };
}
