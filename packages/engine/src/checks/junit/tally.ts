import { z } from "zod";

/** The tests of one name. They are counted, since runners allow duplicates and may reorder them. */
export const tallySchema = z.object({
  passed: z.number(),
  failed: z.number(),
  skipped: z.number(),
  file: z.string().optional(),
  /** The entry is a Go package that does not build and has no tests, so nothing will take its place. */
  noTests: z.boolean().optional(),
});
export type Tally = z.output<typeof tallySchema>;
export type Tests = Map<string, Tally>;
