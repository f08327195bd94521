import { parse } from "jsonc-parser";
import { z } from "zod";

/** A field that is absent if it is malformed, since the rest of its file may still be of use. */
export const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

export const strings = lenient(z.array(z.string()));

/** As much as can be read of JSON that may hold comments, trailing commas or mistakes. */
export function looseJson(text: string): unknown {
  try {
    return parse(text.replace(/^\uFEFF/, ""), [], { allowTrailingComma: true });
  } catch {
    return undefined;
  }
}
