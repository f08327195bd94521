import { asStatus, type Status, statuses, type TaskFields } from "@muster/board";
import { invalid } from "@muster/host";
import { parseId, parseIds } from "../../invocation/ids.ts";

/** The options that `add` and `update` share. */
export type FieldOptions = Omit<TaskFields, "subject" | "forEach"> & { parent?: string };

/** The fields that were given. An empty value clears its field. */
export function fieldsFrom(options: FieldOptions): Omit<TaskFields, "subject"> & { parent?: number } {
  const { description, files, run, accept, priority, estimate, timeout, atomic, fallback, parent } = options;
  const fields = {
    ...{ description, run, priority, estimate, timeout, atomic, fallback },
    files: files?.filter(Boolean),
    accept: accept?.filter(Boolean),
  };
  return {
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
    ...(parent !== undefined && { parent: parent ? parseId(parent) : undefined }),
  };
}

export const idsFrom = (texts: string[] = []): number[] => parseIds(texts.join(","));

export function parseStatus(text: string): Status {
  const status = statuses.find((name) => name === asStatus(text));
  if (status) return status;
  throw invalid(`${JSON.stringify(text)} is not a status. Use one of ${statuses.join(", ")}.`);
}
