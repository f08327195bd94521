import { join } from "node:path";
import type { Repository } from "@muster/git";
import { globMatcher, invalid, oneLine, refused, shellQuote, writeDurably } from "@muster/host";
import type { Tasks } from "../../model/tasks.ts";
import { branchRef } from "../../store/layout.ts";
import { recallRun } from "../../store/recall.ts";
import { historyOf } from "../history.ts";
import type { SyncParts } from "../sync/rebuild.ts";
import { type Built, PartBuilder } from "./build-parts.ts";
import { partitionByOwners } from "./by-owners.ts";
import { readCodeOwners } from "./codeowners.ts";
import { type Part, type Piece, partition, stack } from "./parts.ts";

export interface SplitBranch {
  branch: string;
  /** What it adds to the name of the run's branch. */
  name: string;
  /** The branch that it is stacked on, or null if it starts from the run's base. */
  onto: string | null;
  /** It can be merged without any of the others. */
  standsAlone: boolean;
  /** In a split by owners. Empty for files that have none. */
  owners?: string[];
  commit: string;
  tasks: number[];
  verified: boolean;
  reportPath: string;
}

interface Cut {
  pieces: readonly Piece[];
  parts: Part[];
  warnings: string[];
}

const MOST_SKIPPED = 10;

function cutByGlobs(commits: readonly Piece[], tasks: Tasks, globs: readonly string[]): Cut {
  const changed = commits.flatMap(({ files }) => files);
  const idle = globs.filter((glob) => !changed.some(globMatcher([glob]))).map(oneLine);
  if (idle.length === globs.length) {
    throw invalid(
      `The run changed no file that matches ${idle.join(" or ")}. Give globs from the top of the repository, such as one for ${oneLine(changed[0] ?? "")}.`,
    );
  }
  const warnings = idle.map((glob) => `The run changed no file that matches ${glob}.`);
  return { pieces: commits, parts: partition(commits, tasks, globs), warnings };
}

async function cutByOwners(
  commits: readonly Piece[],
  tasks: Tasks,
  repo: Repository,
  base: string,
): Promise<Cut> {
  const { path, ownersOf, skipped } = await readCodeOwners(repo, base);
  const warnings = skipped
    .slice(0, MOST_SKIPPED)
    .map(({ line, cause }) => `${path}:${line} is skipped, as on GitHub: ${cause}.`);
  if (skipped.length > MOST_SKIPPED)
    warnings.push(`So are ${skipped.length - MOST_SKIPPED} more of its lines.`);
  const cut = partitionByOwners(commits, tasks, ownersOf);
  if (cut.parts.some(({ owners = [] }) => owners.length > 0)) return { ...cut, warnings };
  const refusal = `${path} gives no owner to any file that the run changed. Split with --by <glob>.`;
  throw invalid([refusal, ...warnings].join("\n"));
}

/** Makes the branches, in an order in which they can be merged. `report` gives the text of each one's report. */
export async function cutRun(
  services: SyncParts,
  by: readonly string[] | "owners",
  report: (branch: SplitBranch, built: Built) => string,
): Promise<{ branches: SplitBranch[]; warnings: string[] }> {
  const { run, landings } = services;
  const [{ runId }, { repo }, record] = [run, landings, run.record()];
  const { base } = record;
  const commits: Piece[] = [];
  for (const landed of record.branchCreated ? await historyOf(run, repo, await landings.tip(), [base]) : []) {
    const changes = await repo.changes(commits.at(-1)?.commit ?? base, landed.commit);
    commits.push({ ...landed, files: changes.map(({ path }) => path) });
  }
  if (commits.length === 0) throw refused(`Run ${runId} landed nothing, so there is nothing to split.`);
  const tasks = new Map(recallRun(run.board, runId).tasks.map((task) => [task.id, task]));
  const cut =
    by === "owners" ? await cutByOwners(commits, tasks, repo, base) : cutByGlobs(commits, tasks, by);
  const { pieces, warnings } = cut;
  if (record.status !== "completed")
    warnings.push(
      `The run ended as ${record.status}, so the branches hold only what landed. See \`muster status --run ${runId}\`.`,
    );
  const branchOf = (part: Part) => `${record.branch}-${part.name}`;
  const requireFree = async (parts: Iterable<Part>) => {
    const taken: string[] = [];
    for (const branch of [...parts].map(branchOf)) {
      await repo.checkBranchName(branch);
      if (await repo.resolve(branchRef(branch))) taken.push(shellQuote(branch));
    }
    if (taken.length > 0)
      throw refused(
        `A split moves no branch that exists. Rename these, or delete them: git branch -D ${taken.join(" ")}`,
      );
  };
  const parts = stack(cut.parts);
  await requireFree(parts);
  const builder = new PartBuilder(services, base, pieces);
  const all = await builder.buildAll(parts);
  await requireFree(all.keys());

  const branches = [...all].map(([part, built]) => {
    const made: SplitBranch = {
      branch: branchOf(part),
      name: part.name,
      onto: built.on ? branchOf(built.on) : null,
      standsAlone: built.on === undefined,
      owners: part.owners,
      commit: built.tip,
      tasks: [...new Set(part.pieces.flatMap((at) => pieces[at]?.tasks ?? []))],
      verified: built.check !== undefined,
      reportPath: join(run.folder, "split", `${part.name}.md`),
    };
    writeDurably(made.reportPath, report(made, built));
    return made;
  });
  const absent = "0".repeat(base.length);
  await repo.refs.update(
    branches.map(({ branch, commit }) => ({ ref: branchRef(branch), from: absent, to: commit })),
  );
  return { branches, warnings: [...warnings, ...builder.warnings] };
}
