import type { NewEvent } from "@muster/board";
import type { Repository } from "@muster/git";
import type { RedisAddress } from "../model/redis-address.ts";
import type { Settings } from "../model/settings.ts";
import type { Warning } from "../model/warnings.ts";
import type { AttemptRunner } from "./job.ts";
import type { CheckResult } from "./shell.ts";

export interface VerifyRequest {
  command: string;
  commit: string;
  /** The tip before the change. */
  base: string;
  changed: string[];
  confined: boolean;
}

export interface Verified {
  check: CheckResult;
  /** The `--junit` files that the command wrote, in base64. */
  reports: { path: string; data: string }[];
}

/** Another machine, which stands ready for one piece of work. */
export interface RemoteWorker {
  name: string;
  runAttempt: AttemptRunner;
  verify(request: VerifyRequest, signal: AbortSignal): Promise<Verified>;
}

export type JobKind = "attempt" | "verify";

export interface Cluster {
  /** Waits for a worker and calls `work`. If that throws `WorkerLost`, it is called again with the next one. */
  withWorker<T>(kind: JobKind, signal: AbortSignal, work: (worker: RemoteWorker) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** What a cluster knows of the run that it serves. */
export interface Coordinator {
  address: RedisAddress;
  repo: Repository;
  base: string;
  settings: Settings;
  boardDir: string;
  /** The run's folder, which holds `logs/`. */
  folder: string;
  /** Paths whose edits never land. */
  exclude: string[];
  emit(event: NewEvent): Promise<void>;
  warn(warning: Warning): Promise<void>;
  abort(reason: unknown): void;
}

export type ConnectCluster = (run: Coordinator) => Promise<Cluster>;

/** The work did not end, through no fault of the task's. Nothing more is accepted from that worker. */
export class WorkerLost extends Error {
  readonly how: "vanished" | "failed" | "left";

  constructor(worker: string, how: WorkerLost["how"], cause: string) {
    super(`the worker ${worker} ${how === "vanished" ? "was lost" : how}: ${cause}`);
    this.how = how;
  }
}
