import type { Gate, ModelClient, TranscriptStore } from "@muster/agent";
import type { NewEvent, Task, TaskOutput } from "@muster/board";
import type { Repository, Worktree, WorktreePool } from "@muster/git";
import type { CheckRecord } from "../model/check-record.ts";
import type { Settings } from "../model/settings.ts";
import type { Accepted } from "../model/task-state.ts";
import type { Shell } from "./shell.ts";

/** All that one round of work needs, as plain JSON, so that it can run on any machine. */
export interface AttemptSpec {
  runId: string;
  task: Task;
  /** `gather` (a parent) and `outside` (a submitted commit) do no work: theirs is only checked. */
  worker: "command" | "agent" | "gather" | "outside";
  attempt: number;
  round: number;
  conversation: number;
  base: string;
  /** A commit whose change is applied to `base` first. */
  work?: string;
  /** The files as this round last saved them, when it was cut short. */
  checkpoint?: string;
  /** A fan-out child's files, for `"$@"`. */
  args: string[];
  /** The report of work that is already done. */
  output?: TaskOutput;
  lastFailure?: string;
  mayHoldMarkers: boolean;
  /** Agents' code may be in the tree, so even a person's checks run in the sandbox. */
  confineChecks: boolean;
  agent?: { model: string; context: string; brief: string; feedback?: string };
}

/** Why work did not land. Each cause has its own consequence. */
export interface Setback {
  cause: "worker" | "check" | "conflict";
  /** One line. */
  reason: string;
  detail: string;
  checks: CheckRecord[];
  commit?: string;
  output?: TaskOutput;
}

export type AttemptResult =
  | { kind: "accepted"; accepted: Accepted; notesHeard: number }
  | { kind: "question"; output: TaskOutput; commit?: string }
  | { kind: "setback"; setback: Setback };

export type Checklist = NonNullable<Task["checklist"]>;

/** How a worker in another process reports with `muster output`. */
export interface SelfReport {
  /** Returns the variables that the process needs for it. */
  open(): Promise<Record<string, string>>;
  read(): Promise<TaskOutput | undefined>;
}

/** An attempt's one line to its scheduler. Everything that crosses it is plain JSON. */
export interface AttemptPort {
  transcript: TranscriptStore;
  gate: Gate;
  /** Keeps a commit of the working files reachable. */
  checkpoint(commit: string): Promise<void>;
  saveChecklist(checklist: Checklist): Promise<void>;
  /** Answers and changes of plan so far. */
  notes(): Promise<string[]>;
  emit(event: NewEvent): Promise<void>;
  /** Absent where the board is on another machine. */
  selfReport?: SelfReport;
}

/** The machine that an attempt runs on. */
export interface Site {
  repo: Repository;
  pool: WorktreePool;
  shell: Shell;
  settings: Settings;
  /** Throws `Paused` when this machine has no key. */
  client(gate: Gate): ModelClient;
  secrets: string[];
  /** Does the tasks that have no `run` command, in place of the built-in agent. */
  worker?: Worker;
}

export interface Job {
  spec: AttemptSpec;
  site: Site;
  port: AttemptPort;
  worktree: Worktree;
  /** Files in which the starting edits conflict with the tip. They hold conflict markers. */
  conflicts: string[];
  signal: AbortSignal;
  /** Keeps a wait that is not the worker's doing off its time limit. */
  excused?<T>(wait: Promise<T>): Promise<T>;
  /** Commits the working files and checkpoints them. */
  save(): ReturnType<Worktree["snapshot"]>;
}

export interface WorkerReport {
  output: TaskOutput;
  /** More about a failure, such as the end of a log. */
  detail?: string;
  checks?: CheckRecord[];
  notesHeard?: number;
}

/** Does a task in a worktree. Its word is a request: the attempt checks it. */
export type Worker = (job: Job) => Promise<WorkerReport>;

export type AttemptRunner = (
  spec: AttemptSpec,
  port: AttemptPort,
  signal: AbortSignal,
) => Promise<AttemptResult>;
