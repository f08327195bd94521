import type { SpanKind } from "@muster/engine";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clockTime, duration, phaseNames, phases } from "../data/wording.ts";
import { rectangle } from "../graph/geometry.ts";
import { useNow, useShortcuts, useSize } from "../parts/hooks.ts";
import { Empty, type ViewProps, Zoom } from "../parts/parts.tsx";
import { isUnderWay, ticksOf, timeScale } from "./time-scale.ts";

const [GUTTER, AXIS, LANE, BAR, RIGHT] = [150, 30, 27, 21, 20];
/** A narrower bar is only painted: an id that is cut short would read as another task's. */
const labelWidth = (taskId: number) => 28 + 9 * String(taskId).length;
const MOST_ZOOM = 500;

function Lanes({ board, selected, select }: ViewProps) {
  const { spans, run, cards, lastHeard } = board;
  const now = useNow(spans.some((span) => isUnderWay(span, run)));
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const [left, setLeft] = useState(0);
  const [zoom, setZoom] = useState({ factor: 1, middle: 0.5 });
  const room = Math.max(1, size.width - GUTTER - RIGHT);
  const width = room * zoom.factor;
  const zoomBy = (by: number) =>
    setZoom({
      factor: Math.max(1, Math.min(MOST_ZOOM, zoom.factor * by)),
      middle: (left + room / 2) / width,
    });
  useLayoutEffect(() => scroller.current?.scrollTo({ left: zoom.middle * width - room / 2 }), [zoom]);
  useShortcuts({
    "+": () => zoomBy(1.5),
    "=": () => zoomBy(1.5),
    "-": () => zoomBy(1 / 1.5),
    0: () => zoomBy(0),
  });

  const claims = spans.map((span) => ({
    ...span,
    end: Math.max(span.start, span.end ?? (isUnderWay(span, run) ? now : lastHeard)),
  }));
  const scale = timeScale(claims);
  const xOf = (time: number) => Math.round(GUTTER + scale.at(time) * width - left);
  const bars = claims.flatMap((claim) => {
    const [x, right] = [xOf(claim.start), xOf(claim.end)];
    if (right < GUTTER || x > size.width) return [];
    return {
      claim,
      x,
      y: AXIS + claim.lane * LANE + (LANE - BAR) / 2,
      width: Math.max(2, right - x - 1),
      height: BAR,
    };
  });
  const painted: Record<SpanKind | "setback", string> = {
    work: "",
    checks: "",
    waiting: "",
    landing: "",
    setback: "",
  };
  for (const { claim, ...box } of bars) {
    const end = box.x + box.width;
    for (const [i, { phase, start }] of claim.phases.entries()) {
      const [x, next] = [Math.min(end, xOf(start)), claim.phases[i + 1]];
      painted[phase] += rectangle({ ...box, x, width: (next ? Math.min(end, xOf(next.start)) : end) - x });
    }
    if (claim.outcome === "failed" || claim.outcome === "conflict")
      painted.setback += rectangle({ ...box, x: end - 3, width: 3 });
  }
  // A lane is named after its latest owner in view.
  const names: string[] = [];
  for (const { lane } of claims) names[lane] = "";
  for (const { claim } of bars) names[claim.lane] = claim.owner;
  const height = Math.max(size.height, AXIS + names.length * LANE);
  const ticks = ticksOf(scale, width).filter((time) => xOf(time) >= GUTTER && xOf(time) < size.width - 50);
  const pick = ({ offsetX, offsetY }: MouseEvent) => {
    const hit = bars.find(
      ({ x, y, width }) => offsetX >= x && offsetX <= x + width && offsetY >= y && offsetY <= y + BAR,
    );
    if (hit) select(hit.claim.taskId);
  };
  return (
    <div class="stage">
      <section
        ref={scroller}
        class="timeline"
        aria-label="Timeline"
        onScroll={({ currentTarget }) => setLeft(currentTarget.scrollLeft)}
      >
        <div style={{ width: `${GUTTER + width + RIGHT}px` }}>
          <div class="lanes" style={{ width: `${size.width}px`, height: `${height}px` }}>
            <svg aria-hidden="true" width={size.width} height={height} onClick={pick}>
              {scale.stretches.slice(1).map(({ start }, i) => {
                const x = xOf(scale.stretches[i]?.end ?? start);
                return <rect key={start} class="break" x={x} width={xOf(start) - x} height={height} />;
              })}
              <path class="grid" d={ticks.map((time) => `M${xOf(time) + 0.5} 8V${height}`).join("")} />
              {ticks.map((time) => (
                <text key={time} x={xOf(time) + 5} y="19">
                  {clockTime(time)}
                </text>
              ))}
              {Object.entries(painted).map(([name, d]) => (
                <path key={name} class={`phase ${name}`} d={d} />
              ))}
            </svg>
            {bars.flatMap(({ claim: { id, taskId, owner, start, end, outcome }, x, y, width }) => {
              if (width < labelWidth(taskId) && taskId !== selected) return [];
              const [from, subject] = [Math.max(x, GUTTER), cards.get(taskId)?.subject ?? ""];
              return (
                <button
                  key={id}
                  type="button"
                  class="claim clip"
                  aria-current={taskId === selected}
                  title={`#${taskId} ${subject}\n${owner}, ${duration(end - start)}, ${outcome ?? "still claimed"}`}
                  style={`left:${from}px;top:${y}px;width:${Math.min(x + width, size.width) - from}px;height:${BAR}px`}
                  onClick={() => select(taskId)}
                >
                  <b>#{taskId}</b> {subject} <span>{owner}</span>
                </button>
              );
            })}
            <ol class="owners" aria-label="Lanes" style={{ width: `${GUTTER}px`, paddingTop: `${AXIS}px` }}>
              {names.map((name, lane) => (
                <li key={lane} class="clip" style={{ height: `${LANE}px`, lineHeight: `${LANE}px` }}>
                  {name}
                </li>
              ))}
            </ol>
          </div>
        </div>
      </section>
      <footer>
        {phases.map((phase) => (
          <span key={phase} class="key">
            <span class={`swatch ${phase}`} /> {phaseNames[phase]}
          </span>
        ))}
        <span class="key">
          <span class="swatch setback" /> Did not land
        </span>
        <Zoom by={zoomBy} fit={() => zoomBy(0)} />
      </footer>
    </div>
  );
}

export const TimelineView = (props: ViewProps) =>
  props.board.spans.length > 0 ? (
    <Lanes {...props} />
  ) : (
    <Empty title="Nothing has been claimed yet">
      <p>Each claim appears here as a bar, from the start of its work to its landing.</p>
    </Empty>
  );
