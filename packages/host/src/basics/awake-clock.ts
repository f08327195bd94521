const TICK_MS = 250;
/** A longer gap between two looks at the clock means that this process was not running. */
const LONGEST_GAP_MS = 2 * TICK_MS;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

let awakeMs = 0;
let lastLook: number | undefined;

/** Milliseconds in which this process was awake: not stopped, and not on a sleeping machine. */
export function awakeNow(): number {
  const now = performance.now();
  if (lastLook === undefined) setInterval(awakeNow, TICK_MS).unref();
  else awakeMs += Math.min(Math.max(0, now - lastLook), LONGEST_GAP_MS);
  lastLook = now;
  return awakeMs;
}

/** Calls `expire` after `ms` of awake time. Every timeout uses this. Returns what cancels it. */
export function afterAwake(ms: number, expire: () => void): () => void {
  const end = awakeNow() + ms;
  const wait = (left: number) => setTimeout(look, Math.min(Math.max(0, left), LONGEST_TIMER_MS));
  const look = () => {
    const left = end - awakeNow();
    if (left > 0) timer = wait(left);
    else expire();
  };
  let timer = wait(ms);
  return () => clearTimeout(timer);
}
