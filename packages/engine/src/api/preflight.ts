import { isOpen, listIds, type Task } from "@muster/board";
import type { Repository } from "@muster/git";
import { invalid, refused, Sandbox } from "@muster/host";
import { leadCliOf, refuseFalseLimits, requireInstalled } from "../agent-cli/requirements.ts";
import type { Settings } from "../model/settings.ts";
import { agentMayWork } from "../scheduler/record-result.ts";
import { agentTasks, requireKey, requirePrices } from "../workers/model-access.ts";
import type { Place } from "../workspace/project.ts";

/** Whether a model wrote, or may write, code or commands for these tasks. */
export function involveModels(tasks: readonly Task[]): boolean {
  const parents = new Set(tasks.map((task) => task.parent));
  return tasks.some(
    (task) => task.modelCommands !== undefined || (agentMayWork(task) && !parents.has(task.id)),
  );
}

/** Claimed by someone who is not an agent of a killed run. If that claim lapses and there is no key, the run pauses. */
const heldOutside = (task: Task) =>
  task.status === "in_progress" && !/^agent-\d+-[0-9a-f]+(@.+)?$/.test(task.owner);

/** Refuses what cannot work before anything is written or spent. `tasks` are all of the run's, finished or not. */
export async function requireMeans(
  { env, worker }: Pick<Place, "env" | "worker">,
  settings: Settings,
  needs: { lead: boolean; tasks: readonly Task[]; onlyLands?(task: Task): boolean },
): Promise<void> {
  const lead = needs.lead || (needs.tasks.length > 0 && (settings.leadRounds ?? 0) > 0);
  const leadCli = lead ? leadCliOf(env, settings) : undefined;
  const workerCli = !worker && (lead || involveModels(needs.tasks)) ? settings.agent : undefined;
  for (const cli of [leadCli, workerCli]) {
    if (!cli) continue;
    refuseFalseLimits(cli, settings);
    // A cluster's tasks are done on other machines.
    if (cli === leadCli || !settings.redis) requireInstalled(cli, env);
  }
  if (lead && !leadCli)
    requireKey(env, needs.lead ? "The lead" : "The lead, which --lead-rounds calls on after a failure,");
  const [first, ...others] = agentTasks(needs.tasks).filter(
    (task) => !heldOutside(task) && !needs.onlyLands?.(task),
  );
  if (first && !settings.redis && !worker && !workerCli)
    requireKey(
      env,
      `Task #${first.id} (${first.subject})${others.length > 0 ? `, like ${others.length} more,` : ""} has no \`run\` command, so it`,
    );
  requirePrices(settings, { lead, workers: !worker && (lead || involveModels(needs.tasks)) });
  if (settings.sandbox !== "require") return;
  const probe = await Sandbox.probe();
  if (!probe.available) throw invalid(`--sandbox require cannot be met. ${probe.reason}`);
}

/** A task must see its dependencies' work, also when an earlier run landed it on another branch. */
export async function requireDependencies(
  repo: Repository,
  base: string,
  tasks: readonly Task[],
  board: ReadonlyMap<number, Task>,
): Promise<void> {
  const own = new Set(tasks.map((task) => task.id));
  const checked = new Set<number>();
  for (const task of tasks.filter(isOpen)) {
    for (const id of task.unblockedBy.filter((other) => !own.has(other) && !checked.has(other))) {
      checked.add(id);
      const commit = board.get(id)?.commit;
      if (!commit || ((await repo.resolve(commit)) && (await repo.isAncestor(commit, base)))) continue;
      throw refused(
        `Task #${task.id} depends on ${listIds([id])}, whose commit ${commit.slice(0, 10)} is not in this run's base. ` +
          `Merge the branch that has it or, if that work is here under another commit, run: muster update ${task.id} --remove-blocked-by ${id}`,
      );
    }
  }
}
