import { z } from "zod";
import { type Reader, readStored, type Writer, writeStored } from "../store/stored.ts";
import type { Subject } from "./subject.ts";
import { problemSchema } from "./verdict.ts";

const recordSchema = z.object({
  /** The shapes of edit that a reviewer has approved. While it has found no problem, a batch that makes no others needs no second review. */
  approved: z.array(z.string()).default([]),
  /** All that any review of the codemod has found. */
  problems: z.array(problemSchema).default([]),
  rejections: z.number().default(0),
});
type CodemodRecord = z.output<typeof recordSchema>;

const pathOf = (runId: string, fanOut: number) => `runs/${runId}/reviews/codemod-${fanOut}.json`;

export const readCodemod = (from: Reader, runId: string, fanOut: number): CodemodRecord =>
  readStored(from, pathOf(runId, fanOut), recordSchema) ?? recordSchema.parse({});

export const updateCodemod = (
  tx: Writer,
  runId: string,
  fanOut: number,
  fields: Partial<CodemodRecord>,
): void => writeStored(tx, pathOf(runId, fanOut), { ...readCodemod(tx, runId, fanOut), ...fields });

export const shapesOf = ({ patterns }: Subject): string[] =>
  patterns ? [...patterns.exceptions, ...patterns.patterns].map(({ shape }) => shape) : [];
