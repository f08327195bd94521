import type { Board } from "@muster/board";
import { z } from "zod";
import type { Settings } from "../model/settings.ts";
import { readStored, writeStored } from "../store/stored.ts";

const PATH = "state/gate-tried.json";
const identity = ({ verify, setup }: Settings) => JSON.stringify([verify, setup || ""]);

export function noteVerifyWorks(board: Board, settings: Settings): Promise<void> {
  return board.transact((tx) => writeStored(tx, PATH, { gate: identity(settings) }));
}

/** What to tell someone who is about to pay for work behind a `verify` that nobody has seen fail. */
export function trialOffer(board: Board, settings: Settings): string | undefined {
  const tried = readStored(board, PATH, z.object({ gate: z.string() }))?.gate;
  if (!settings.verify || tried === identity(settings)) return undefined;
  return "Before you pay for agents, `muster doctor --gate` tests for free that verify notices broken code.";
}
