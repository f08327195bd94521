export interface Footprint {
  id: number;
  files: readonly string[];
  /** It keeps losing merges to tasks that declare no files, so it must have the tip to itself. */
  alone?: boolean;
}

export interface Situation {
  /** Best first. */
  ready: Iterable<Footprint>;
  /** Tasks being worked on or waiting to land. */
  running: readonly Footprint[];
  freeSlots: number;
  overlaps(a: readonly string[], b: readonly string[]): boolean;
}

/** Bounds one decision on a board where nearly everything overlaps. */
const MOST_PASSED_OVER = 256;

/**
 * The tasks to start now. A task that must wait for files keeps its place: no task behind it may take
 * those files meanwhile, so none starves.
 */
export function chooseTasks({ ready, running, freeSlots, overlaps }: Situation): number[] {
  const chosen: number[] = [];
  if (running.some((task) => task.alone)) return chosen;
  const taken = running.filter((task) => task.files.length > 0);
  let passedOver = 0;
  for (const task of ready) {
    if (chosen.length >= freeSlots || passedOver > MOST_PASSED_OVER) break;
    if (task.alone) return running.length + chosen.length === 0 ? [task.id] : chosen;
    if (taken.some((other) => overlaps(task.files, other.files))) passedOver++;
    else chosen.push(task.id);
    if (task.files.length > 0) taken.push(task);
  }
  return chosen;
}
