import { resolve } from "node:path";
import { Board, locateBoard, type Task } from "@muster/board";
import type { Project } from "@muster/engine";
import { explainSystemError, invalid } from "@muster/host";
import { z } from "zod";
import type * as Api from "./api.ts";

export const locationSchema = z.strictObject({
  cwd: z.string().optional(),
  dir: z.string().optional(),
  env: z.custom<NodeJS.ProcessEnv>((value) => typeof value === "object" && value !== null).optional(),
});

export function projectOf({ cwd = ".", dir, env = process.env }: Api.Location): Project {
  const folder = resolve(cwd);
  const location = locateBoard({ cwd: folder, dir: dir ?? env.MUSTER_DIR });
  if (location.notice) process.emitWarning(location.notice, "MusterWarning");
  return { board: new Board(location.dir, { blocking: true }), cwd: folder, env };
}

/** Callers in JavaScript have no type checker, and a misspelt `blockedBy` must not pass silently. */
export function checked<S extends z.ZodType>(what: string, schema: S, value: unknown): z.output<S> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw invalid(`Correct ${what} and try again:\n${z.prettifyError(result.error)}`);
}

/** An object without its undefined fields, which would otherwise override what they leave unsaid. */
export function defined<T extends object>(fields: T): T {
  const copy = { ...fields };
  for (const [key, value] of Object.entries(copy)) if (value === undefined) Reflect.deleteProperty(copy, key);
  return copy;
}

/** Makes every failure a rejection, and gives a fault of the machine its remedy. */
export async function explained<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw explainSystemError(error);
  }
}

/** A task as the library gives it. Programs rely on its `batch` being a number. */
export function shown({ forEach, ...task }: Task): Api.Task {
  if (!forEach) return task;
  const { batch, ...rest } = forEach;
  return batch === "auto"
    ? { ...task, forEach: rest, autoBatch: true }
    : { ...task, forEach: { ...rest, batch } };
}
