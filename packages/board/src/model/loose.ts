import { z } from "zod";
import { asBoolean, asId, asIds, asList, asNumber, asStatus, asText } from "../parsing/lenient.ts";
import { statuses } from "./status.ts";

/** A number with limits of its own, which may be typed as text: `numeric(z.int().min(1))`. */
export const numeric = <T extends z.ZodType>(schema: T) => z.preprocess(asNumber, schema);

/** A list, or its one item alone. */
export const looseList = <T extends z.ZodType>(item: T) => z.preprocess(asList, z.array(item));

/** Optional, where null also means absent. */
export const looseOptional = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => value ?? undefined, schema.optional()).optional();

export const looseNumber = numeric(z.number());
export const looseBoolean = z.preprocess(asBoolean, z.boolean());
/** YAML reads `run: true` and `key: 1` as other types. */
export const looseText = z.preprocess(asText, z.string());
export const looseStatus = z.preprocess(asStatus, z.enum(statuses));
export const looseId = z.preprocess(asId, z.int().min(1));
export const looseIds = z.preprocess(asIds, z.array(z.int().min(1)));
