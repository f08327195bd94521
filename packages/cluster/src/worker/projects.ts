import { rmSync } from "node:fs";
import { join } from "node:path";
import { commandEnvironment, Workshop, type WorkshopOptions, withDefaults } from "@muster/engine";
import { messageOf, type ProcessScope } from "@muster/host";
import PQueue from "p-queue";
import { deferred } from "../waiting.ts";
import { Clone } from "./clone.ts";
import type { Line } from "./line.ts";

export interface Machine {
  folder: string;
  env: NodeJS.ProcessEnv;
  scope: ProcessScope;
}

/** A project as this worker holds it for one coordinator. */
export class Project extends Workshop {
  readonly clone: Clone;
  /** The deliveries at work here, each with its end. */
  readonly users = new Map<Line, Promise<void>>();
  /** Set for good once the coordinator says that a model's code may be in the tree. */
  confined = false;

  constructor(clone: Clone, options: WorkshopOptions) {
    super(options);
    this.clone = clone;
  }

  confinesChecks(): boolean {
    return this.confined;
  }

  abort(reason: unknown): void {
    for (const line of this.users.keys()) line.stop(messageOf(reason));
  }

  async warn(message: string): Promise<void> {
    const [user] = this.users.keys();
    await user?.call("warn", message).catch(() => {});
  }
}

/** Keeps one clone and one pool of worktrees for each project, from task to task and from run to run. */
export class Projects {
  readonly #machine: Machine;
  readonly #byCoordinator = new Map<string, Project>();
  readonly #opening = new PQueue({ concurrency: 1 });

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  async use<T>(line: Line, work: (project: Project) => Promise<T>): Promise<T> {
    const project =
      this.#byCoordinator.get(line.coordinator) ?? (await this.#opening.add(() => this.#open(line)));
    const left = deferred<void>();
    project.users.set(line, left.promise);
    try {
      return await work(project);
    } finally {
      project.users.delete(line);
      left.resolve();
    }
  }

  async close(): Promise<void> {
    for (const { shell } of this.#byCoordinator.values()) await shell.close();
  }

  async #open(line: Line): Promise<Project> {
    const known = this.#byCoordinator.get(line.coordinator);
    if (known) return known;
    const { env, scope } = this.#machine;
    const briefing = await line.call("briefing", null);
    const home = join(this.#machine.folder, briefing.project);
    const folder = join(home, "run");
    await this.#evict(folder);
    rmSync(folder, { recursive: true, force: true });
    const clone = await Clone.open(join(home, "clone"), briefing, scope.mark(commandEnvironment(env)));
    const project = new Project(clone, {
      env,
      scope,
      repo: clone.repo,
      settings: withDefaults(briefing.settings),
      folder,
      privateFolder: folder,
      poolFolder: join(home, "worktrees"),
      exclude: briefing.exclude,
    });
    // A kept worktree may be behind a checkpoint that another worker made, so none is continued.
    await project.pool.recover(new Set());
    this.#byCoordinator.set(line.coordinator, project);
    return project;
  }

  /** A board has one coordinator at a time, so a new one means that the last is gone. */
  async #evict(folder: string): Promise<void> {
    for (const [coordinator, project] of this.#byCoordinator) {
      if (project.folder !== folder) continue;
      this.#byCoordinator.delete(coordinator);
      for (const line of project.users.keys()) line.close("its run was resumed");
      await Promise.all(project.users.values());
      await project.shell.close();
    }
  }
}
