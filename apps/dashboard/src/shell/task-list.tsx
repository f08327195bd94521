import type { Card, CardState } from "@muster/engine";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted, dollars, stateNames } from "../data/wording.ts";
import { useSize } from "../parts/hooks.ts";
import { Empty, StateIcon, type ViewProps } from "../parts/parts.tsx";

const ROW = 36;
const SPARE_ROWS = 10;

/** The cards that hold every word of `query`. `#12` is that task alone. */
export function matching(
  cards: ReadonlyMap<number, Card>,
  query: string,
  state: CardState | undefined,
): Card[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return [...cards.values()].filter((card) => {
    if (state && card.state !== state) return false;
    const text = [card.id, card.subject, card.owner, stateNames[card.state], card.note]
      .join(" ")
      .toLowerCase();
    return words.every((word) => (/^#\d+$/.test(word) ? word === `#${card.id}` : text.includes(word)));
  });
}

/** Only the rows in view exist, so its cost does not grow with the board. */
export function TaskList(props: ViewProps & { query: string; state: CardState | undefined }) {
  const { board, selected, select, query, state } = props;
  const rows = useMemo(() => matching(board.cards, query, state), [board.cards, query, state]);
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useSize(scroller);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const at = rows.findIndex(({ id }) => id === selected) * ROW;
    if (at >= 0 && (at < top || at + ROW > top + height)) scroller.current?.scrollTo(0, at - height / 2);
  }, [selected, height]);
  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [query, state]);
  const first = Math.max(0, Math.floor(top / ROW) - SPARE_ROWS);
  const waitsFor = (card: Card) => {
    const ids = card.dependsOn.filter((id) => board.cards.get(id)?.state !== "completed");
    return ids.length > 3 ? `Waits for ${counted(ids.length, "task")}` : `Waits for #${ids.join(", #")}`;
  };
  return (
    <section class="list" aria-label="Task list">
      <div class="row head">
        <span />
        <span>Id</span>
        <span>{counted(rows.length, "task")}</span>
        <span>Status</span>
        <span>Owner</span>
        <span>Cost</span>
      </div>
      <div class="scroll" ref={scroller} onScroll={(event) => setTop(event.currentTarget.scrollTop)}>
        {rows.length === 0 && (
          <Empty title="No task matches">
            <p>Search by words, owner or #id.{state && ` The filter “${stateNames[state]}” is on.`}</p>
          </Empty>
        )}
        <div style={{ height: `${rows.length * ROW}px`, paddingTop: `${first * ROW}px` }}>
          {rows.slice(first, first + height / ROW + 2 * SPARE_ROWS).map((card) => (
            <button
              key={card.id}
              type="button"
              class="row"
              aria-current={card.id === selected}
              onClick={() => select(card.id)}
            >
              <StateIcon state={card.state} />
              <span class="id">#{card.id}</span>
              <span class="clip">{card.subject}</span>
              <span class="clip muted">
                {card.state === "blocked" ? waitsFor(card) : stateNames[card.state]}
              </span>
              <span class="clip muted">{card.owner}</span>
              <span class="muted">{card.costUsd !== undefined && dollars(card.costUsd)}</span>
            </button>
          ))}
        </div>
      </div>
    </section>
  );
}
