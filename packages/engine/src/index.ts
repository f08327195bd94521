export { runAttempt } from "./attempt/blame.ts";
export { commandEnvironment } from "./attempt/environment.ts";
export { functionWorker } from "./attempt/function-worker.ts";
export { taskOutputTool } from "./attempt/report-tools.ts";
export type { AttemptPort, AttemptResult, AttemptSpec, Job, Worker, WorkerReport } from "./attempt/spec.ts";
export { wholeBrief } from "./attempt/whole-brief.ts";
export { checkpointed } from "./checkpoint/checkpointed.ts";
export type { Reviewer } from "./lead/advance-draft.ts";
export { type AmendResult, amendRun } from "./lead/amend.ts";
export { chat } from "./lead/chat.ts";
export { clientTools } from "./lead/client-tools.ts";
export * from "./overview/index.ts";
export { approveDraft, discardDraft } from "./plan/apply-draft.ts";
export { loadPlan, type Plan, planSchema } from "./plan/plan-file.ts";
export type { PlanPreview } from "./plan/preview.ts";
export * from "./remote/cluster.ts";
export {
  REDIS_VARIABLE,
  type RedisAddress,
  redisAddress,
  withRedisPassword,
} from "./remote/redis-address.ts";
export { verifyCommit } from "./remote/remote-verify.ts";
export { conversationsOf } from "./report/conversations.ts";
export { type RunResult, reportPathOf } from "./report/deliver.ts";
export { type Gauges, gaugeReader, isScheduling, longChecks } from "./report/gauges.ts";
export { renderReport } from "./report/render-report.ts";
export { summarize } from "./report/summarize.ts";
export { type Summary, summarySchema } from "./report/summary-schema.ts";
export { formatCost, formatDuration, totalsOf } from "./report/totals.ts";
export { completeByHand, requireAcceptance } from "./run/complete-by-hand.ts";
export { answerTask, cancelOne, cancelRun, cancelStartingRun, retryTask } from "./run/control.ts";
export type { ExecuteOptions } from "./run/execute.ts";
export { settleDeadRun } from "./run/landings.ts";
export { reportOutput, waitForTask } from "./run/outside-output.ts";
export type { Place } from "./run/project.ts";
export { resumeRun } from "./run/resume.ts";
export { previewRun, type RunOptions, startRun } from "./run/start.ts";
export { takeOver } from "./run/take-over.ts";
export { Workshop, type WorkshopOptions } from "./run/workshop.ts";
export { type Split, splitRun } from "./split/split-run.ts";
export { type CheckRecord, checkRecordSchema } from "./state/check-record.ts";
export { worktreeKey } from "./state/layout.ts";
export { acceptedSchema } from "./state/progress.ts";
export { currentRun, type RunRecord, readRun, requireRun, statusOf } from "./state/run-record.ts";
export {
  configSchema,
  type GivenSettings,
  givenSettingsSchema,
  parseFlags,
  withDefaults,
} from "./state/settings.ts";
export { type Synced, syncRun } from "./sync/sync-run.ts";
export { type Cleaning, clean } from "./upkeep/clean.ts";
export { type Diagnosis, doctor } from "./upkeep/doctor.ts";
export { initProject } from "./upkeep/init.ts";
export { setAsideLatest } from "./upkeep/set-aside.ts";
