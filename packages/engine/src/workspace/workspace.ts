import { type Repository, WorktreePool } from "@muster/git";
import type { ProcessScope } from "@muster/host";
import type { Settings } from "../model/settings.ts";
import { clientMaker } from "../workers/model-access.ts";
import { secretsOf } from "./environment.ts";
import type { Site } from "./job.ts";
import { ReportFiles } from "./report-files.ts";
import { SetupFailed, Shell } from "./shell.ts";

export interface WorkshopOptions {
  env: NodeJS.ProcessEnv;
  settings: Settings;
  scope: ProcessScope;
  /** Its git must run in `scope`, and without credentials. */
  repo: Repository;
  /** Logs go to `logs/` in here. */
  folder: string;
  /** Hidden from sandboxed commands. */
  privateFolder: string;
  poolFolder: string;
  /** Paths whose edits never land. */
  exclude: string[];
}

/** What a machine needs to work on a run's tasks, whether it holds the board or not. */
export abstract class Workshop implements Site {
  readonly env: NodeJS.ProcessEnv;
  readonly settings: Settings;
  readonly scope: ProcessScope;
  readonly repo: Repository;
  readonly folder: string;
  readonly shell: Shell;
  readonly pool: WorktreePool;
  readonly client: Site["client"];
  readonly secrets: string[];
  #warnedOfSetup = false;

  constructor({ env, settings, scope, repo, folder, privateFolder, poolFolder, exclude }: WorkshopOptions) {
    this.env = env;
    this.settings = settings;
    this.scope = scope;
    this.repo = repo;
    this.folder = folder;
    this.secrets = secretsOf(env);
    this.client = clientMaker(env, settings);
    this.shell = new Shell({
      env,
      settings,
      checkout: repo.root,
      folder,
      boardDir: privateFolder,
      scope,
      warn: (message) => this.warn(message),
    });
    const { setup } = settings;
    const reports = new ReportFiles(settings.junit ?? []);
    this.pool = new WorktreePool(repo, {
      folder: poolFolder,
      exclude,
      copyIgnored: settings.copyIgnored,
      keepCaches: settings.keepCaches,
      isLitter: (root, path) => reports.isReport(root, path),
      setupId: setup,
      onWarning: (message) => void this.warn(message).catch((error) => this.abort(error)),
      setup: setup ? (cwd, stop) => this.#setUp(setup, cwd, stop) : undefined,
    });
  }

  abstract confinesChecks(): boolean;
  abstract warn(message: string): Promise<void>;
  /** Ends all work here, for a fault that nobody is waiting on. */
  abstract abort(reason: unknown): void;

  async #setUp(command: string, cwd: string, signal: AbortSignal): Promise<void> {
    // Installing needs the network and shared caches, which the sandbox has only once they are configured.
    const confined = this.confinesChecks() && this.settings.sandbox === "require";
    if (this.confinesChecks() && this.settings.sandbox === "auto" && !this.#warnedOfSetup) {
      this.#warnedOfSetup = true;
      await this.warn(
        "The setup command runs outside the sandbox, also on manifests that agents edit. `--sandbox require` confines it.",
      );
    }
    const check = await this.shell.check("setup", { command, cwd, confined, name: "worktree", signal });
    if (!check.record.ok) throw new SetupFailed(check);
  }
}
