import type { Refactor } from "../refactor.ts";
import { esm } from "./esm.ts";
import { rename } from "./rename.ts";
import { strict } from "./strict.ts";

export const refactors: Refactor[] = [rename, esm, strict];
