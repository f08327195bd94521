import type { CardState, EventCode, FeedEntry } from "@muster/engine";
import { useMemo } from "preact/hooks";
import { clockTime, duration, phaseNames } from "../data/wording.ts";
import { useNow } from "../parts/hooks.ts";
import { Fold, Message, type ViewProps } from "../parts/parts.tsx";
import { isUnderWay } from "../timeline/time-scale.ts";

const tones: Record<string, CardState | undefined> = {
  "task.claimed": "in_progress",
  "task.landed": "completed",
  "task.completed": "completed",
  "run.approved": "completed",
  "review.approved": "completed",
  "task.failed": "failed",
  "task.attempt_failed": "failed",
  "task.conflict": "failed",
  "task.rejected": "failed",
  "task.sent_back": "failed",
  "lead.sent_back": "failed",
  "review.rejected": "failed",
  "review.failed": "failed",
  "task.waiting": "waiting_confirmation",
  "task.warning": "waiting_confirmation",
  "run.warning": "waiting_confirmation",
} satisfies Partial<Record<EventCode, CardState>>;

function FeedLine({ entry, board, select }: ViewProps & { entry: FeedEntry }) {
  const { time, event, taskId, owner, message } = entry;
  const card = board.cards.get(taskId ?? 0);
  const verb = event === "task.waiting" ? "asked" : event.replace(/^task\./, "").replace(/[._]/g, " ");
  return (
    <li class={tones[event] ?? "blocked"}>
      <time>{clockTime(time)}</time>
      <div>
        <p class="clip">
          <b>{verb}</b>{" "}
          {card && (
            <button type="button" class="link" tabIndex={-1} onClick={() => select(card.id)}>
              #{card.id} {card.subject}
            </button>
          )}
        </p>
        <p class="clip muted" title={message}>
          {[owner, message].filter(Boolean).join(" · ")}
        </p>
      </div>
    </li>
  );
}

function AtWork({ board, select }: ViewProps) {
  const open = board.spans.filter((span) => isUnderWay(span, board.run));
  const now = useNow(open.length > 0);
  if (open.length === 0) return null;
  return (
    <section class="at-work" aria-label="At work">
      <h3>At work · {open.length}</h3>
      <div class="scroll">
        {open.map(({ id, taskId, owner, start, step, phases }) => {
          const phase = phases.at(-1)?.phase ?? "work";
          const subject = board.cards.get(taskId)?.subject;
          return (
            <button key={id} type="button" class={phase} title={subject} onClick={() => select(taskId)}>
              <span class="dot" />
              <span class="clip">{owner}</span>
              <span class="id">#{taskId}</span>
              <span class="clip muted">{step ?? (phase === "work" ? subject : phaseNames[phase])}</span>
              <time>{duration(now - start)}</time>
            </button>
          );
        })}
      </div>
    </section>
  );
}

/** Who holds what, and the feed of claims and landings. */
export function Activity(props: ViewProps) {
  const { feed, cards, run } = props.board;
  const lines = useMemo(
    () => feed.map((entry) => <FeedLine key={entry.id} {...props} entry={entry} />),
    [feed, cards],
  );
  return (
    <aside class="activity">
      <AtWork {...props} />
      {run && run.warnings.length > 0 && (
        <Fold summary={`Warnings · ${run.warnings.length}`}>
          {run.warnings.map((text) => (
            <p key={text} class="callout waiting_confirmation">
              <Message text={text} />
            </p>
          ))}
        </Fold>
      )}
      <section class="feed" aria-label="Feed">
        <h3>Feed</h3>
        {feed.length === 0 && <p class="muted">Claims and landings appear here as they happen.</p>}
        <ol class="scroll">{lines}</ol>
      </section>
      <p class="keys">
        <kbd>1</kbd> <kbd>2</kbd> <kbd>3</kbd> views · <kbd>j</kbd> <kbd>k</kbd> tasks · <kbd>o</kbd> details
        · <kbd>esc</kbd> close
      </p>
    </aside>
  );
}
