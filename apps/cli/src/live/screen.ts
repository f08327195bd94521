import type { WriteStream } from "node:tty";
import { createLogUpdate } from "log-update";
import stringWidth from "string-width";

/** Rows left to the lines that scroll above the frame. */
const SCROLL_ROWS = 5;

/** A frame that is redrawn in place, under lines that scroll. */
export class Screen {
  readonly #stream: WriteStream;
  readonly #update: ReturnType<typeof createLogUpdate>;
  #frame: readonly string[] = [];
  #columns = 0;

  constructor(stream: WriteStream) {
    this.#stream = stream;
    // The cursor is never hidden, so not even SIGKILL or Ctrl-Z can leave a terminal without one.
    this.#update = createLogUpdate(stream, { showCursor: true });
  }

  get size(): { width: number; height: number } {
    const { columns, rows } = this.#stream;
    // Writing in the last column makes some terminals wrap.
    return {
      width: Math.max(1, columns - 1),
      height: Math.max(Math.min(rows - 1, 8), rows - 1 - SCROLL_ROWS),
    };
  }

  draw(above: string, frame: readonly string[]): void {
    const { columns } = this.#stream;
    // log-update patches only what changed, which goes wrong when lines move.
    if (above || frame.length !== this.#frame.length || columns !== this.#columns) this.#erase();
    if (above) this.#stream.write(above);
    if (frame.length > 0) this.#update(frame.join("\n"));
    this.#frame = frame;
    this.#columns = columns;
  }

  /** Leaves the frame where it is, for when something else has written below it. */
  forget(): void {
    this.#update.done();
    this.#frame = [];
  }

  #erase(): void {
    this.#update.clear();
    // A terminal that became narrower has folded the frame's lines onto more rows.
    const { columns } = this.#stream;
    const folded = this.#frame.reduce(
      (sum, line) => sum + Math.max(0, Math.ceil(stringWidth(line) / columns) - 1),
      0,
    );
    if (folded === 0) return;
    this.#stream.moveCursor(0, -folded);
    this.#stream.clearScreenDown();
  }
}
