import { unescape as decodePercents } from "node:querystring";
import { z } from "zod";
import type { Diagnostic, JsonFormat } from "./format.ts";

const Artifact = z.object({ uri: z.string(), uriBaseId: z.string(), index: z.number() }).partial();
const Result = z
  .object({
    ruleId: z.string().nullable(),
    ruleIndex: z.number(),
    rule: z.object({ id: z.string(), index: z.number() }).partial(),
    kind: z.string(),
    baselineState: z.string(),
    suppressions: z.array(z.object({ status: z.string().optional() })).nullable(),
    message: z.object({ text: z.string(), id: z.string(), arguments: z.array(z.string()) }).partial(),
    locations: z.array(
      z.object({
        physicalLocation: z
          .object({
            artifactLocation: Artifact,
            region: z.object({ startLine: z.number().nullish() }).nullable(),
          })
          .partial()
          .optional(),
      }),
    ),
  })
  .partial();
// One malformed entry must not hide the others.
const Results = z.array(Result.catch({})).nullish();
const Rule = z.object({
  id: z.string(),
  messageStrings: z.record(z.string(), z.object({ text: z.string() })),
});
const Run = z
  .object({
    tool: z
      .object({ driver: z.object({ rules: z.array(Rule.partial().catch({})).nullish() }) })
      .catch({ driver: {} }),
    originalUriBaseIds: z.record(z.string(), Artifact),
    artifacts: z.array(z.object({ location: Artifact.optional() })),
    results: Results,
    invocations: z.array(
      z.object({ toolConfigurationNotifications: Results, toolExecutionNotifications: Results }),
    ),
  })
  .partial();
const Log = z.object({ runs: z.array(Run) });
type Run = z.infer<typeof Run>;
type Result = z.infer<typeof Result>;

/** SARIF 2.1. */
export const readSarif: JsonFormat = (document) =>
  (Log.safeParse(document).data?.runs ?? []).flatMap(readRun);

function readRun(run: Run): Diagnostic[] {
  const rules = run.tool?.driver.rules ?? [];
  const rulesById = new Map(rules.map((rule) => [rule.id, rule]));
  // ESLint reports a file that it cannot parse as a notification.
  const notifications = (run.invocations ?? []).flatMap((invocation) => [
    ...(invocation.toolConfigurationNotifications ?? []),
    ...(invocation.toolExecutionNotifications ?? []),
  ]);
  return [...(run.results ?? []), ...notifications].filter(isOpen).flatMap((result) => {
    const place = result.locations?.[0]?.physicalLocation;
    const path = place?.artifactLocation && pathOf(place.artifactLocation, run);
    if (!path) return [];
    const named = result.ruleId ?? result.rule?.id;
    const rule = rules[result.ruleIndex ?? result.rule?.index ?? -1] ?? rulesById.get(named);
    const { id = "", arguments: values, text = rule?.messageStrings?.[id]?.text } = result.message ?? {};
    const said = values ? text?.replace(/\{(\d+)\}/g, (all, at) => values[Number(at)] ?? all) : text;
    const message = [named ?? rule?.id, said].filter(Boolean).join(": ");
    return { path, line: place.region?.startLine ?? undefined, message };
  });
}

function isOpen({ kind = "fail", baselineState, suppressions }: Result): boolean {
  const suppressed =
    suppressions?.length && suppressions.every(({ status = "accepted" }) => status === "accepted");
  return (
    !suppressed && baselineState !== "absent" && !["pass", "notApplicable", "informational"].includes(kind)
  );
}

function pathOf(artifact: z.infer<typeof Artifact>, run: Run): string | undefined {
  let { uri, uriBaseId } = artifact.uri ? artifact : (run.artifacts?.[artifact.index ?? -1]?.location ?? {});
  if (!uri) return undefined;
  // Bases may refer to each other in a circle.
  for (let depth = 0; uriBaseId && depth < 10 && !/^(?:\w+:)?\//.test(uri); depth++) {
    const base: z.infer<typeof Artifact> | undefined = run.originalUriBaseIds?.[uriBaseId];
    if (base?.uri) uri = `${base.uri.replace(/\/$/, "")}/${uri}`;
    uriBaseId = base?.uriBaseId;
  }
  return uri.startsWith("file:") ? uri : decodePercents(uri);
}
