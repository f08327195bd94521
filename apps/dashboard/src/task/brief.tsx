import type { TaskStory } from "@muster/engine";
import { count, dollars } from "../data/wording.ts";
import { Bullets, Section, StateIcon, TaskLink, type ViewProps } from "../parts/parts.tsx";

const MOST_LINKS = 30;

function Related({ title, ids, board, select }: ViewProps & { title: string; ids: number[] }) {
  if (ids.length === 0) return null;
  return (
    <Section title={title}>
      {ids.slice(0, MOST_LINKS).map((id) => {
        const card = board.cards.get(id);
        return card ? (
          <TaskLink key={id} card={card} select={select} />
        ) : (
          <p key={id}>#{id} cannot be read</p>
        );
      })}
      {ids.length > MOST_LINKS && <p class="muted">and {count(ids.length - MOST_LINKS)} more</p>}
    </Section>
  );
}

function Cost({ usage }: { usage: NonNullable<TaskStory["usage"]> }) {
  const figures = {
    Total: dollars(usage.costUsd),
    Requests: count(usage.requests),
    "Tokens in": count(usage.inputTokens + usage.cacheWriteTokens + usage.cacheReadTokens),
    "From cache": count(usage.cacheReadTokens),
    "Tokens out": count(usage.outputTokens),
  };
  return (
    <Section title="Cost">
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function Brief({
  story: { task, accepted, notes, usage },
  ...view
}: ViewProps & { story: TaskStory }) {
  const output = task.status === "completed" ? task.output : undefined;
  return (
    <>
      <p class={task.description ? "text" : "muted"}>{task.description || "This task has no description."}</p>
      {output && (
        <Section title="Result">
          <p class="text">{output.summary}</p>
        </Section>
      )}
      {!!output?.evidence?.length && (
        <Section title={task.completedOutside ? "Evidence, unchecked" : "Evidence"}>
          {output.evidence.map(({ file, line, text }) => (
            <figure key={`${file}:${line}`}>
              <figcaption>
                {file}:{line}
              </figcaption>
              <pre>{text}</pre>
            </figure>
          ))}
        </Section>
      )}
      {!!task.checklist?.length && (
        <Section title="Checklist">
          {task.checklist.map(({ text, done }) => (
            <p key={text} class="step">
              <StateIcon state={done ? "completed" : "ready"} /> {text}
            </p>
          ))}
        </Section>
      )}
      <Bullets title="Warnings" items={[...(accepted?.warnings ?? []), ...(output?.warnings ?? [])]} />
      <Bullets title="Follow-ups" items={output?.followUps} />
      <Bullets title="Answers and changes of plan" items={notes} />
      <Bullets code title="Command" items={task.run ? [task.run] : []} />
      <Bullets code title="Must pass" items={task.accept} />
      <Bullets code title="Files" items={task.files} />
      <Related {...view} title="Waits for" ids={task.blockedBy} />
      <Related {...view} title="Came after" ids={task.unblockedBy} />
      <Related {...view} title="Needed by" ids={task.blocks} />
      {usage && <Cost usage={usage} />}
    </>
  );
}
