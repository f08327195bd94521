export class Interrupted extends Error {
  constructor() {
    super("it was interrupted");
  }
}

/** A clean stop normally takes a moment. This bounds it, and the run is resumable either way. */
const DEADLINE_MS = 4000;

export interface Stopper {
  signal: AbortSignal;
  /** Registers what to do before an exit that cannot wait. */
  onStart(kill: () => void): void;
}

let stopper: Stopper | undefined;

/** The first Ctrl-C or SIGTERM asks for a clean stop. A second one exits at once. */
export function stopOnSignals(): Stopper {
  if (stopper) return stopper;
  const controller = new AbortController();
  let kill = () => {};
  const exitNow = () => {
    kill();
    process.exit(130);
  };
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      if (controller.signal.aborted) return exitNow();
      // First, so that a live view is gone before anything is written under it.
      controller.abort(new Interrupted());
      process.stderr.write("\nStopping. Press Ctrl-C again to stop at once.\n");
      setTimeout(exitNow, DEADLINE_MS).unref();
    });
  }
  stopper = {
    signal: controller.signal,
    onStart(next) {
      kill = next;
    },
  };
  return stopper;
}
