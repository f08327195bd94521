// Each function turns what people type into the value that they mean, and leaves anything else as it is.

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asNumber = (value: unknown): unknown =>
  typeof value === "string" && /^[+-]?(\d+\.?\d*|\.\d+)$/.test(value.trim()) ? Number(value) : value;

export const asText = (value: unknown): unknown =>
  typeof value === "number" || typeof value === "boolean" ? String(value) : value;

export function asBoolean(value: unknown): unknown {
  if (typeof value !== "string" && typeof value !== "number") return value;
  const word = String(value).trim();
  if (/^(true|yes|on|1)$/i.test(word)) return true;
  return /^(false|no|off|0)$/i.test(word) ? false : value;
}

export function asList(value: unknown): unknown {
  if (value === null || value === "") return [];
  return value === undefined || Array.isArray(value) ? value : [value];
}

/** `In Progress`, `in-progress` and `inProgress` are all `in_progress`. */
export function asWord(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return value
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[\s-]+/g, "_")
    .toLowerCase();
}

const statusAliases = new Map<unknown, string>([
  ["done", "completed"],
  ["complete", "completed"],
  ["canceled", "cancelled"],
  ["todo", "pending"],
  ["open", "pending"],
]);

export function asStatus(value: unknown): unknown {
  const word = asWord(value);
  return statusAliases.get(word) ?? word;
}

export const asId = (value: unknown): unknown =>
  typeof value === "string" && /^\s*#?\d+\s*$/.test(value) ? Number(value.replace("#", "")) : value;

export function asIds(value: unknown): unknown {
  const list = typeof value === "string" ? value.split(/[\s,，、]+/).filter(Boolean) : asList(value);
  return Array.isArray(list) ? list.map(asId) : list;
}

export const isId = (value: unknown): value is number =>
  typeof value === "number" && Number.isSafeInteger(value) && value > 0;
