import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Gate, Ledger } from "@muster/agent";
import type { Board, NewEvent } from "@muster/board";
import { MergeQueue, type Repository, WorktreePool } from "@muster/git";
import { ProcessScope } from "@muster/host";
import { verifyTree } from "../checks/verifier.ts";
import { Turnstile } from "../landing/shared-lock.ts";
import { CheckpointKeeper } from "../store/checkpoint/keeper.ts";
import { branchRef, ledgerPath, processFolder, runFolder, tipRef } from "../store/layout.ts";
import { findRun, type RunRecord, settingsOf, warnRun } from "../store/runs.ts";
import { hasKey, openGate } from "../workers/model-access.ts";
import { runAttempt } from "../workspace/blame.ts";
import type { Cluster } from "../workspace/cluster.ts";
import { commandEnvironment } from "../workspace/environment.ts";
import { readGuidance } from "../workspace/guidance.ts";
import type { AttemptRunner, AttemptSpec, Site } from "../workspace/job.ts";
import { excludedPaths, type Place } from "../workspace/project.ts";
import type { CheckResult } from "../workspace/shell.ts";
import { Workshop } from "../workspace/workspace.ts";

export interface ContextOptions {
  place: Place;
  repo: Repository;
  record: RunRecord;
  /** Whether a model has written, or will write, any of the run's code or commands. */
  usesModels: boolean;
  signal?: AbortSignal;
}

/** The services of one run in one process, wired together. */
export class RunContext extends Workshop {
  readonly board: Board;
  readonly runId: string;
  readonly branchRef: string;
  readonly signal: AbortSignal;
  readonly queue: MergeQueue<CheckResult>;
  /** Whatever reads or moves a landing ref passes here, so that a sync can have them to itself. */
  readonly landings = new Turnstile();
  readonly checkpoint: CheckpointKeeper | undefined;
  readonly gate: Gate;
  readonly worker: Site["worker"];
  readonly hasAgent: boolean;
  /** A lead may give the run checks of its own. */
  readonly hasLead: boolean;
  /** Set once a run with the `redis` setting is connected. */
  cluster: Cluster | undefined;
  readonly #record: RunRecord;
  readonly #stop = new AbortController();
  readonly #suffix = randomBytes(2).toString("hex");
  #owners = 0;
  #usesModels: boolean;

  constructor({ place: { board, env, worker }, repo, record, usesModels, signal }: ContextOptions) {
    const settings = settingsOf(record);
    const scope = new ProcessScope(processFolder(board));
    super({
      env,
      settings,
      scope,
      repo: repo.withEnv(scope.mark(commandEnvironment(env)), { sign: settings.sign }),
      folder: runFolder(board, record.runId),
      privateFolder: board.dir,
      poolFolder: WorktreePool.folderFor(repo, board.dir, env),
      exclude: excludedPaths(board, repo),
    });
    this.board = board;
    this.runId = record.runId;
    this.branchRef = branchRef(record.branch);
    this.#record = record;
    // A run begun by release 0.1 shows it only by its transcripts.
    this.#usesModels = usesModels || record.modelWork || existsSync(join(this.folder, "transcripts"));
    this.signal = signal ? AbortSignal.any([signal, this.#stop.signal]) : this.#stop.signal;
    setMaxListeners(0, this.signal);
    this.worker = worker;
    this.hasAgent = worker !== undefined || Boolean(settings.agent) || hasKey(env) || Boolean(settings.redis);
    this.hasLead = record.source === "goal" || Boolean(settings.leadRounds);
    const kept = { board, repo, runId: this.runId, secrets: this.secrets };
    if (settings.checkpoint)
      this.checkpoint = new CheckpointKeeper(resolve(repo.root, settings.checkpoint), kept);
    const gate = openGate(new Ledger(ledgerPath(board, this.runId)), settings, (event) => this.emit(event));
    this.gate = this.checkpoint?.guard(gate) ?? gate;
    const { verify } = settings;
    this.queue = new MergeQueue(this.repo, this.pool, {
      signal: this.signal,
      guardRef: tipRef(this.runId),
      verify: verify
        ? async (candidate) => {
            const detail = await verifyTree(this, verify, candidate);
            return { ok: detail.record.ok, detail };
          }
        : undefined,
      onEvent: ({ kind, ids, message }) => {
        // The task that landed carries that warning.
        if (kind === "flaky") return;
        const logged =
          kind === "verifying"
            ? this.emit({ event: "queue.verifying", tasks: ids.map(Number), message })
            : this.warn(message);
        logged.catch((error) => this.abort(error));
      },
    });
  }

  readonly runAttempt: AttemptRunner = (spec, port, signal) => runAttempt(this, spec, port, signal);

  /** For agent work that joins a run which began without any. */
  noteModelWork(): void {
    this.#usesModels = true;
  }

  /** A person's checks execute whatever code is in the tree, so they are confined once a model may have written some. */
  confinesChecks(): boolean {
    return this.#usesModels && this.settings.sandboxChecks;
  }

  tip(): Promise<string> {
    return this.queue.tip(this.branchRef);
  }

  async guidance(): Promise<string> {
    const { base } = findRun(this.board, this.runId) ?? this.#record;
    return (await readGuidance(this.repo, base, this.settings)).forRun;
  }

  /** The suffix keeps names apart from those of an earlier process on the same run. */
  newOwner(worker: AttemptSpec["worker"], host?: string): string {
    return `${worker === "agent" ? "agent" : "worker"}-${++this.#owners}-${this.#suffix}${host ? `@${host}` : ""}`;
  }

  emit(event: NewEvent): Promise<void> {
    return this.board.emit({ runId: this.runId, ...event });
  }

  warn(message: string): Promise<void> {
    return this.board.transact((tx) => {
      // Before the run is on disk, its first record carries the warning.
      if (findRun(tx, this.runId)) warnRun(tx, this.runId, message);
      else this.#record.warnings.push(message);
    });
  }

  abort(reason: unknown): void {
    this.#stop.abort(reason);
  }

  async close(): Promise<void> {
    await this.queue.idle();
    await this.cluster?.close();
    await this.shell.close();
    await this.scope.close();
    await this.checkpoint?.close();
  }
}
