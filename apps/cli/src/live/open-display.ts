import type { Context } from "../invocation/context.ts";
import { plainDisplay, type RunDisplay, streamOf } from "../views/run-display.ts";

/** The live view where the output can be redrawn, and plain lines elsewhere. */
export async function openDisplay(context: Context): Promise<RunDisplay> {
  const stream = streamOf(context);
  const { CI = "", TERM } = process.env;
  const redraws = stream.isTTY && stream.columns > 0 && stream.rows > 0 && TERM !== "dumb";
  if (!redraws || !/^(|0|false)$/i.test(CI)) return plainDisplay(context, { wholeRun: true });
  const { LiveView } = await import("./live-view.ts");
  return new LiveView(context.board, stream);
}
