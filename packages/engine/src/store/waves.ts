import { z } from "zod";
import { type Wave, waveSchema } from "../model/waves.ts";
import { type Reader, readStored, type Writer, writeStored } from "./stored.ts";

const pathOf = (runId: string, id: number) => `runs/${runId}/waves/${id}.json`;

/** Each time that the fan-out `id` has run its `from`, oldest first. */
export const wavesOf = (from: Reader, runId: string, id: number): Wave[] =>
  readStored(from, pathOf(runId, id), z.object({ waves: z.array(waveSchema) }))?.waves ?? [];

export const addWave = (tx: Writer, runId: string, id: number, wave: Wave): void =>
  writeStored(tx, pathOf(runId, id), { waves: [...wavesOf(tx, runId, id), wave] });
