import { basename, dirname } from "node:path";
import { Ledger, type Spending } from "@muster/agent";
import { type Board, type BoardEvent, changesTask, type Task } from "@muster/board";
import { clip } from "@muster/host";
import { isRoutine } from "../../model/events.ts";
import { isFinished, type RunRecord, type RunStatus, settingsOf } from "../../model/run.ts";
import { messagesOf } from "../../model/warnings.ts";
import { endingWithHeldPilots } from "../../scheduler/policies/pilots.ts";
import { activeTime } from "../../store/active-time.ts";
import { fingerprintOf, waitingDraftOf } from "../../store/drafts.ts";
import { ledgerPath } from "../../store/layout.ts";
import { latestRun, statusOf } from "../../store/runs.ts";
import { type Card, cardOf, decidingPath } from "./cards.ts";
import { type Span, Timeline } from "./timeline.ts";

export interface RunFacts {
  runId: string;
  goal: string;
  branch: string;
  status: RunStatus;
  finished: boolean;
  pauseReason?: string;
  reason?: string;
  /** Time spent running, not counting that since `activeSince`. */
  activeMs: number;
  activeSince?: number;
  costUsd: number;
  /** Models whose use the cost leaves out. */
  unpriced: string[];
  budgetUsd?: number;
  warnings: string[];
  /** Absent until the lead has been asked something. */
  lead?: { requests: number; costUsd: number };
  draft?: { kind: string; awaitsApproval: boolean; fingerprint: string };
}

export interface FeedEntry {
  id: number;
  time: string;
  event: string;
  taskId?: number;
  owner?: string;
  message?: string;
}

/** The part of an overview that is always sent whole. */
export interface Headline {
  project: string;
  run?: RunFacts;
  criticalPath: number[];
  /** Why fan-outs wait for a person to approve their pilots. */
  pilotHold?: string;
  problems: string[];
  lastHeard: number;
}

/** With `whole`, everything. Otherwise what has changed since the update before. */
export interface OverviewUpdate {
  whole: boolean;
  headline: Headline;
  cards: Card[];
  removed: number[];
  spans: Span[];
  feed: FeedEntry[];
}

const FEED_LENGTH = 200;

function factsOf(board: Board, record: RunRecord, spending: Spending): RunFacts {
  const { runId, goal, branch, pauseReason, warnings, activeSince } = record;
  const status = statusOf(board, record);
  const died = status !== record.status;
  const { lead } = spending.byAccount;
  const finished = isFinished(record);
  const draft = waitingDraftOf(board, record);
  return {
    runId,
    goal,
    branch,
    status,
    finished,
    pauseReason,
    reason: died ? "Its process died." : record.reason,
    activeMs: status === "running" ? record.activeMs : activeTime(board, record, false),
    activeSince: status === "running" ? activeSince : undefined,
    costUsd: spending.total.costUsd,
    unpriced: spending.unpriced,
    budgetUsd: settingsOf(record).budget,
    warnings: messagesOf(warnings),
    lead: lead && { requests: lead.requests, costUsd: lead.costUsd },
    draft: draft && {
      kind: draft.kind,
      awaitsApproval: draft.stage === "ready" && !(draft.approved && status === "running"),
      fingerprint: fingerprintOf(draft),
    },
  };
}

/** A board and one run of it, read in steps. Each step says only what is new. */
export class Overview {
  readonly runId: string | undefined;
  readonly #board: Board;
  readonly #ledger: Ledger | undefined;
  readonly #timeline = new Timeline();
  readonly #sent = new Map<number, string>();
  #offset: number;
  #feedLength = 0;
  #tasks: { all: Map<number, Task>; criticalPath: number[]; problems: string[] } | undefined;
  #headline: string | undefined;

  constructor(board: Board) {
    const record = latestRun(board);
    this.#board = board;
    this.runId = record?.runId;
    this.#offset = record?.eventsOffset ?? 0;
    this.#ledger = record && new Ledger(ledgerPath(board, record.runId));
  }

  /** A task file changed, perhaps by hand and so with no event. */
  forgetTasks(): void {
    this.#tasks = undefined;
  }

  /** Undefined when nothing has changed. */
  next(): OverviewUpdate | undefined {
    const board = this.#board;
    // Read before the tasks, so that the tasks are never older than the feed.
    const { events, offset } = board.events(this.#offset);
    this.#offset = offset;
    const spans = [...new Set(events.flatMap((event) => this.#timeline.add(event)))];
    if (events.some(changesTask)) this.forgetTasks();
    this.#tasks ??= this.#readTasks();
    const { all, criticalPath, problems } = this.#tasks;

    const spending = this.#ledger?.totals();
    const record = latestRun(board);
    const { lastHeard } = this.#timeline;
    const run = record && spending && factsOf(board, record, spending);
    const held =
      run && !run.finished && !run.draft
        ? endingWithHeldPilots(board, run.runId, [...all.values()])
        : undefined;
    const pilotHold = held?.pauseReason === "approval" ? held.reason : undefined;
    const headline = {
      project: basename(dirname(board.dir)),
      run,
      criticalPath,
      pilotHold,
      problems,
      lastHeard,
    };
    const cards = [...all.values()].map((task) => cardOf(task, spending)).filter((card) => this.#isNew(card));
    const removed = [...this.#sent.keys()].filter((id) => !all.has(id));
    for (const id of removed) this.#sent.delete(id);

    const before = this.#headline;
    this.#headline = JSON.stringify(headline);
    if (before === this.#headline && events.length + cards.length + removed.length === 0) return undefined;
    return { whole: before === undefined, headline, cards, removed, spans, feed: this.#feedOf(events) };
  }

  #readTasks() {
    const { tasks, problems } = this.#board.read();
    return {
      all: tasks,
      criticalPath: decidingPath(tasks),
      problems: problems.map(({ message }) => message),
    };
  }

  #isNew(card: Card): boolean {
    const [before, now] = [this.#sent.get(card.id), JSON.stringify(card)];
    this.#sent.set(card.id, now);
    return before !== now;
  }

  #feedOf(events: readonly BoardEvent[]): FeedEntry[] {
    return events
      .filter((entry) => !isRoutine(entry) && !(entry.event === "task.completed" && entry.commit))
      .slice(-FEED_LENGTH)
      .map(({ time, event, taskId, owner, message }) => ({
        id: this.#feedLength++,
        time,
        event,
        taskId,
        owner,
        message: message && clip(String(message), 300),
      }));
  }
}
