import { clip, errorCode, messageOf, oneLine } from "@muster/host";
import type { Fault } from "../spending/meter-protocol.ts";

/** The parts of the SDK's `APIError` that tell faults apart. */
export interface ApiFailure {
  status: number | undefined;
  type: string | null;
  errorCode: string | null;
  message: string;
}

/** An error inside a stream has a type and no status. */
const statusOfType: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
  overloaded_error: 529,
};

const noCredit = /credit balance|reached your specified .*usage limits/i;
const noAccount = /(organization|account|workspace).{0,40}(disabled|suspended|deactivated|archived)/i;
const tooLong = /prompt is too long|input is too long|context (window|length|limit)/i;
const noSuchModel = /(unknown|invalid|unsupported) model|model\b.{0,80}(not found|does not exist)/i;
const option = "(thinking|effort|output_config|max_tokens)";
const noSuchOption = new RegExp(
  `${option}.{0,80}(not supported|not permitted|maximum allowed)|not support.{0,40}${option}`,
  "i",
);

function kindOf(failure: ApiFailure): Fault["kind"] {
  const { message } = failure;
  const status = failure.status ?? statusOfType[failure.type ?? ""] ?? 500;
  if (status === 402 || failure.type === "billing_error") return "quota";
  if (failure.errorCode === "enforced_spend_limit_reached" || noCredit.test(message)) return "quota";
  if (status === 401 || status === 403) return "credentials";
  if (status === 429 || status === 529) return "busy";
  if (status === 408 || status === 409 || status >= 500) return "transient";
  if (noAccount.test(message)) return "credentials";
  if (status === 413 || tooLong.test(message)) return "overflow";
  if (status === 404 || noSuchModel.test(message) || noSuchOption.test(message)) return "model";
  return "rejected";
}

function causesOf(error: unknown): unknown[] {
  const chain = [error];
  for (let link = error; link instanceof Error && link.cause && chain.length < 5; link = link.cause) {
    chain.push(link.cause);
  }
  return chain;
}

export function describeFault(error: unknown, failure: ApiFailure | undefined, apiKey: string): Fault {
  const root = causesOf(error).slice(1).at(-1);
  const text = messageOf(error) + (root ? ` (${messageOf(root) || errorCode(root)})` : "");
  return {
    kind: failure ? kindOf(failure) : "transient",
    message: clip(oneLine(apiKey.length < 8 ? text : text.replaceAll(apiKey, "[redacted]")), 500),
  };
}

const connectFailure = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|_SSL_/;

/** Whether the request cannot have reached the API, and so cost nothing. */
export const neverSent = (error: unknown): boolean =>
  causesOf(error).some(
    (cause) => connectFailure.test(errorCode(cause) ?? "") || messageOf(cause) === "bad port",
  );

const LIMITS = ["requests", "tokens", "input-tokens", "output-tokens"];
/** Limits are per minute, so a later reset means that the two clocks differ. */
const LONGEST_RESET_MS = 60_000;

/** How long a response's headers ask every agent to wait, in milliseconds. */
export function requestedWait(headers: Headers | undefined, now = Date.now()): number {
  if (!headers) return 0;
  const after = headers.get("retry-after") ?? "";
  const stated = [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now,
  ].find(Number.isFinite);
  if (stated !== undefined) return Math.max(0, stated);
  const resets = LIMITS.filter((limit) => headers.get(`anthropic-ratelimit-${limit}-remaining`) === "0")
    .map((limit) => Date.parse(headers.get(`anthropic-ratelimit-${limit}-reset`) ?? "") - now)
    .filter(Number.isFinite);
  return Math.min(LONGEST_RESET_MS, Math.max(0, ...resets));
}
