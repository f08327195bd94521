import { clip, oneLine, plural } from "@muster/host";
import { type ToolCall, textOf } from "../model/reply.ts";
import { type History, isWhole, type Turn } from "./history.ts";
import { prompts } from "./prompts.ts";
import { summariseCall } from "./render.ts";
import type { Entry, FailureReason, Outcome } from "./transcript.ts";

export interface Limits {
  /** Replies since the last `say`. */
  maxSteps: number;
  /** The tool that must end the turn. A model that stops without it is reminded twice, then fails. */
  mustEndWith?: string;
}

export type Step =
  | { kind: "call"; call: ToolCall; turn: Turn }
  | { kind: "ask" }
  | { kind: "finish"; outcome: Outcome }
  | Entry<"nudged">;

const REMINDERS = 2;
const UNFINISHED_REPLIES = 4;

export const failed = (reason: FailureReason, message: string): Outcome => ({
  kind: "failed",
  reason,
  message,
});
const fail = (reason: FailureReason, message: string): Step => ({
  kind: "finish",
  outcome: failed(reason, message),
});

export const endOf = (turn: Turn): Entry<"result"> | undefined =>
  [...turn.results.values()].find((result) => result.end !== undefined);

/** What the loop does next. Every limit is checked here, from the transcript alone. */
export function nextStep(history: History, { maxSteps, mustEndWith }: Limits): Step {
  const { turn, counts, repeat, waiting } = history;
  const call = turn?.calls.find(({ id }) => !turn.results.has(id));
  if (turn && call) return { kind: "call", call, turn };
  // No turn ends while something that was said is unheard.
  if (counts.steps === 0 && waiting.length > 0) return { kind: "ask" };

  const end = turn && endOf(turn);
  if (end) return { kind: "finish", outcome: { kind: "ended", value: end.end } };
  if (turn?.reply.stopReason === "refusal") {
    return fail("refusal", `The model refused: ${turn.reply.explanation ?? "it gave no reason."}`);
  }
  if (repeat?.verdict === "stop") {
    const what = `${repeat.result.isError ? "failing " : ""}${repeat.call.name} call`;
    return fail(
      "repeating",
      `The model repeated the same ${what} ${repeat.count} times (${summariseCall(repeat.call)}). ` +
        `Its last result: ${oneLine(clip(repeat.result.text, 300))}`,
    );
  }
  if (counts.unfinishedInARow >= UNFINISHED_REPLIES) {
    const message = `${UNFINISHED_REPLIES} replies in a row were unusable (${turn?.reply.stopReason}).`;
    return fail("unusable_replies", message);
  }

  const silent = turn !== undefined && turn.calls.length === 0 && waiting.length === 0;
  const stopped = silent && isWhole(turn.reply) && turn.reply.stopReason !== "pause_turn";
  if (stopped && mustEndWith === undefined) {
    return { kind: "finish", outcome: { kind: "said", text: textOf(turn.reply.content) } };
  }
  if (stopped && counts.reminders >= REMINDERS) {
    return fail("no_report", `The model stopped without calling ${mustEndWith}, even after two reminders.`);
  }
  if (counts.steps >= maxSteps) {
    return fail(
      "max_steps",
      `The model used all its ${plural(maxSteps, "step")}. Raise --max-steps for more.`,
    );
  }
  if (stopped && mustEndWith) return { kind: "nudged", why: "report", text: prompts.report(mustEndWith) };
  if (silent) return { kind: "nudged", why: "continue", text: prompts.carryOn };
  if (repeat) return { kind: "nudged", why: "repeat", text: prompts.repeating(repeat.call.name) };
  return { kind: "ask" };
}
