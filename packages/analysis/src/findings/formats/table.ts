import { readArrow } from "./arrow.ts";
import { readBiome } from "./biome.ts";
import { readEslintJson, readStylish } from "./eslint.ts";
import type { JsonFormat, TextFormat } from "./format.ts";
import { readLocated } from "./located.ts";
import { readSarif } from "./sarif.ts";

/** The first that knows a line takes it, so the most general is last. */
export const textFormats: readonly TextFormat[] = [readBiome, readArrow, readStylish, readLocated];

export const jsonFormats: readonly JsonFormat[] = [readSarif, readEslintJson];
