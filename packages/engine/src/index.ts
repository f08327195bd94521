export { type AmendResult, amendRun } from "./api/amend.ts";
export { type Synced, syncRun } from "./api/branch.ts";
export { chat } from "./api/chat.ts";
export { clientTools } from "./api/client-tools.ts";
export { completeByHand, requireAcceptance } from "./api/complete-by-hand.ts";
export { answerTask, cancelOne, cancelRun, cancelStartingRun, retryTask } from "./api/control.ts";
export type { ExecuteOptions } from "./api/execute.ts";
export { reportOutput, waitForTask } from "./api/output.ts";
export { resumeRun } from "./api/resume.ts";
export { checkpointed } from "./api/save-checkpoint.ts";
export { previewRun, type RunOptions, startRun } from "./api/start.ts";
export { wholeBrief } from "./attempt/whole-brief.ts";
export { verifyCommit } from "./checks/remote-verify.ts";
export { settleDeadRun } from "./landing/find-landings.ts";
export { type Split, splitRun } from "./landing/split/split-run.ts";
export { type CheckRecord, checkRecordSchema } from "./model/check-record.ts";
export {
  REDIS_VARIABLE,
  type RedisAddress,
  redisAddress,
  withRedisPassword,
} from "./model/redis-address.ts";
export {
  configSchema,
  type GivenSettings,
  givenSettingsSchema,
  parseFlags,
  withDefaults,
} from "./model/settings.ts";
export { acceptedSchema } from "./model/task-state.ts";
export * from "./overview/index.ts";
export { approveDraft, discardDraft } from "./planning/apply-draft.ts";
export type { Reviewer } from "./planning/lead/advance-draft.ts";
export { loadPlan, type Plan, planSchema } from "./planning/plan-file.ts";
export type { PlanPreview } from "./planning/preview.ts";
export { conversationsOf } from "./reports/conversations.ts";
export { type RunResult, reportPathOf } from "./reports/deliver.ts";
export { type Gauges, gaugeReader, isScheduling, longChecks } from "./reports/gauges.ts";
export { renderReport } from "./reports/render-report.ts";
export { summarize } from "./reports/summarize.ts";
export { type Summary, summarySchema } from "./reports/summary-schema.ts";
export { formatCost, formatDuration, totalsOf } from "./reports/totals.ts";
export { worktreeKey } from "./store/layout.ts";
export { currentRun, type RunRecord, readRun, requireRun, statusOf } from "./store/runs.ts";
export { type Cleaning, clean } from "./upkeep/clean.ts";
export { type Diagnosis, doctor } from "./upkeep/doctor.ts";
export { initProject } from "./upkeep/init.ts";
export { setAsideLatest } from "./upkeep/set-aside.ts";
export { takeOver } from "./upkeep/take-over.ts";
export { functionWorker } from "./workers/function.ts";
export { taskOutputTool } from "./workers/report-tools.ts";
export { runAttempt } from "./workspace/blame.ts";
export * from "./workspace/cluster.ts";
export { commandEnvironment } from "./workspace/environment.ts";
export type { AttemptPort, AttemptResult, AttemptSpec, Job, Worker, WorkerReport } from "./workspace/job.ts";
export type { Place } from "./workspace/project.ts";
export { Workshop, type WorkshopOptions } from "./workspace/workspace.ts";
