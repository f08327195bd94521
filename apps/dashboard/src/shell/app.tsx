import type { CardState } from "@muster/engine";
import { useEffect, useRef, useState } from "preact/hooks";
import { type BoardView, useBoard } from "../data/board.ts";
import { GraphView } from "../graph/graph-view.tsx";
import { useShortcuts } from "../parts/hooks.ts";
import { Empty, Tabs } from "../parts/parts.tsx";
import { LeadPanel } from "../task/lead-panel.tsx";
import { TaskPanel } from "../task/task-panel.tsx";
import { TimelineView } from "../timeline/timeline-view.tsx";
import { Activity } from "./activity.tsx";
import { Header } from "./header.tsx";
import { Notice, Notices } from "./notices.tsx";
import { matching, TaskList } from "./task-list.tsx";

const views = ["Graph", "Timeline", "Tasks"] as const;

function NoTasks({ board: { run } }: { board: BoardView }) {
  if (run?.draft) {
    const title = run.draft.awaitsApproval ? "The plan awaits approval" : "The plan is not finished";
    return (
      <Empty title={title}>
        <p>Its tasks appear here once it is approved.</p>
      </Empty>
    );
  }
  return (
    <Empty title="This board has no tasks yet">
      <p>Give Muster a goal, or add a task by hand. This page follows along.</p>
      <pre>{'muster run "Replace request with fetch"\nmuster add "Add a fetch-based client"'}</pre>
    </Empty>
  );
}

function Workspace({ board }: { board: BoardView }) {
  const [view, setView] = useState<(typeof views)[number]>("Graph");
  const [chosen, select] = useState<number | "lead" | undefined>(undefined);
  const [query, setQuery] = useState("");
  const [state, setState] = useState<CardState | undefined>(undefined);
  const search = useRef<HTMLInputElement>(null);
  const card = typeof chosen === "number" ? board.cards.get(chosen) : undefined;
  const showsLead = chosen === "lead" && board.run?.lead !== undefined;
  const toggleLead = () => select(showsLead ? undefined : "lead");
  const props = { board, selected: card?.id, select };
  const filtered = () => matching(board.cards, query, state);
  const step = (by: number) => {
    const cards = view === "Tasks" ? filtered() : [...board.cards.values()];
    const at = cards.findIndex(({ id }) => id === chosen);
    select((cards[at < 0 ? 0 : at + by] ?? card)?.id);
  };
  useShortcuts({
    1: () => setView("Graph"),
    2: () => setView("Timeline"),
    3: () => setView("Tasks"),
    "/": () => search.current?.select(),
    j: () => step(1),
    k: () => step(-1),
    l: toggleLead,
    o: () => document.querySelector<HTMLElement>(".panel [role=tab][aria-selected=true]")?.focus(),
    Escape: () => select(undefined),
  });
  const filter = (next: CardState | undefined) => {
    setState(next);
    setView("Tasks");
  };
  return (
    <>
      <Header board={board} state={view === "Tasks" ? state : undefined} filter={filter} />
      <Notices {...props} filter={filter} />
      <div class="workspace">
        <main>
          <div class="toolbar">
            <Tabs label="View" names={views} current={view} pick={setView} />
            {board.run?.lead && (
              <button
                type="button"
                class="button"
                aria-pressed={showsLead}
                title="The lead's conversation"
                onClick={toggleLead}
              >
                Lead
              </button>
            )}
            <input
              ref={search}
              type="search"
              aria-label="Search tasks"
              placeholder="Search tasks  /"
              value={query}
              onInput={({ currentTarget }) => {
                setQuery(currentTarget.value);
                setView("Tasks");
              }}
              onKeyDown={({ key, currentTarget }) => {
                if (key === "Enter") select(filtered()[0]?.id);
                if (key === "Enter" || key === "Escape") currentTarget.blur();
              }}
            />
          </div>
          {board.cards.size === 0 ? (
            <NoTasks board={board} />
          ) : (
            {
              Graph: <GraphView {...props} />,
              Timeline: <TimelineView {...props} />,
              Tasks: <TaskList {...props} query={query} state={state} />,
            }[view]
          )}
        </main>
        {card && <TaskPanel {...props} card={card} />}
        {showsLead && <LeadPanel board={board} close={toggleLead} />}
        {!card && !showsLead && <Activity {...props} />}
      </div>
    </>
  );
}

export function App() {
  const { link, board, fault } = useBoard();
  const title = board ? `${board.run?.goal ?? board.project} · Muster` : "Muster";
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <div class="app">
      {link === "lost" && (
        <Notice
          tone="failed"
          text="Connection lost, so what you see may be out of date. Trying again… Is `muster ui` still running?"
        />
      )}
      {fault && <Notice tone="failed" text={fault} />}
      {board && <Workspace board={board} />}
      {link === "connecting" && <Empty title="Reading the board…" />}
      {link === "refused" && (
        <Empty title="This page needs its token">
          <p>
            Open the whole address that <code>muster ui</code> printed. It changes each time the command
            starts.
          </p>
        </Empty>
      )}
    </div>
  );
}
