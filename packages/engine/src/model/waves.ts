import { z } from "zod";
import { checkRecordSchema } from "./check-record.ts";

/** What a fan-out's `from` found at the tip, at one time. */
export const waveSchema = z.object({
  findings: z.number(),
  /** Equal for the same findings, wherever their lines have moved. */
  digest: z.string(),
  /** It named a file that no earlier child had or changed. */
  newFiles: z.boolean(),
  /** The children that had completed by then. */
  after: z.number(),
  /** The children that it made. */
  children: z.number(),
  /** The fan-out failed here. After a retry, progress is judged afresh. */
  stalled: z.boolean().optional(),
  check: checkRecordSchema,
});
export type Wave = z.output<typeof waveSchema>;

/** Mending one error may reveal as many others in the same file, so a few waves may pass without a gain. */
const MOST_WITHOUT_GAIN = 3;
/** Only work that keeps making new files with new findings gets this far. */
const MOST_WAVES = 100;

type Measure = Pick<Wave, "findings" | "digest" | "newFiles" | "stalled">;

/** Why `next` is not worth a wave, if it is not. A gain is a new file, or fewer findings than ever since the last one. */
export function whyStalled(earlier: readonly Measure[], next: Measure): string | undefined {
  const waves = earlier.slice(earlier.findLastIndex(({ stalled }) => stalled) + 1);
  if (waves.some(({ digest }) => digest === next.digest)) return "the same findings came back";
  if (waves.length >= MOST_WAVES) return `${MOST_WAVES} waves have not ended them`;
  let [fewest, idle] = [Number.POSITIVE_INFINITY, 0];
  for (const { findings, newFiles } of [...waves, next]) {
    if (newFiles || findings < fewest) [fewest, idle] = [findings, 0];
    else idle++;
  }
  return idle > MOST_WITHOUT_GAIN ? `${idle} waves in a row left no fewer` : undefined;
}

/** Whether the last wave found nothing, with all the work of `completed` children in the tree. */
export function isClean(waves: readonly Wave[], completed: number): boolean {
  const last = waves.at(-1);
  return last?.findings === 0 && last.after === completed;
}
