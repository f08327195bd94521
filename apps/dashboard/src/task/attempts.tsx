import type { CheckRecord, Span, TaskStory } from "@muster/engine";
import { useLoaded } from "../data/api.ts";
import { clockTime, duration } from "../data/wording.ts";
import { Await, Fold, Message, Section, StateIcon } from "../parts/parts.tsx";

// biome-ignore lint/suspicious/noControlCharactersInRegex: test runners colour their output with these
const COLOURS = /\u001b\[[\d;]*[A-Za-z]/g;

function Log({ taskId, name }: { taskId: number; name: string }) {
  const log = useLoaded<{ text: string; cut: boolean }>(
    `tasks/${taskId}/log?name=${encodeURIComponent(name)}`,
    "",
  );
  return (
    <Await loaded={log}>
      {({ text, cut }) => (
        <>
          {cut && <p class="muted">This is the end of {name}, in the run's folder.</p>}
          <pre>{text.replace(COLOURS, "") || "It printed nothing."}</pre>
        </>
      )}
    </Await>
  );
}

const Checks = ({ taskId, checks }: { taskId: number; checks: CheckRecord[] }) =>
  checks.map(({ kind, command, ok, exitCode, durationMs, log }) => (
    <Fold
      key={log}
      open={!ok}
      summary={
        <>
          <StateIcon state={ok ? "completed" : "failed"} />
          <b>{kind}</b>
          <span class="clip mono" title={command}>
            {command}
          </span>
          <span class="muted end">
            {!ok && `${exitCode === null ? "killed" : `exit ${exitCode}`} · `}
            {duration(durationMs)}
          </span>
        </>
      }
    >
      <Log taskId={taskId} name={log} />
    </Fold>
  ));

/** Newest first, since that is the one that explains the task's state. */
export function Attempts({
  story: { task, failures, accepted },
  spans,
}: {
  story: TaskStory;
  spans: Span[];
}) {
  if (!accepted && failures.length + spans.length === 0)
    return <p class="muted">Nobody has worked on this task yet.</p>;
  return (
    <>
      {accepted && (
        <Section title={`Attempt ${accepted.attempt} · accepted`}>
          <Checks taskId={task.id} checks={accepted.checks} />
          {accepted.checks.length === 0 && <p class="muted">No check ran.</p>}
        </Section>
      )}
      {failures
        .map(({ attempt, reason, detail, checks, ref }, i) => (
          <Section key={i} title={`Attempt ${attempt} · failed`}>
            <p class="text">
              <Message text={reason} />
            </p>
            <Checks taskId={task.id} checks={checks} />
            {detail && checks.every(({ ok }) => ok) && <pre>{detail}</pre>}
            {ref && (
              <p class="muted text">
                Its edits are kept on <code>{ref}</code>
              </p>
            )}
          </Section>
        ))
        .reverse()}
      {spans.length > 0 && (
        <Section title="Claims">
          {spans.toReversed().map(({ id, owner, start, end, outcome }) => (
            <p key={id} class="step">
              <time>{clockTime(start)}</time>
              <b>{owner}</b>
              <span class="muted">
                {end === undefined ? "still claimed" : `${outcome} after ${duration(end - start)}`}
              </span>
            </p>
          ))}
        </Section>
      )}
    </>
  );
}
