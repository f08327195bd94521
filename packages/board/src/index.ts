// Only `export *` here: the bundler then leaves zod out of the commands that do not use it.

export * from "./changes/fan-out-change.ts";
export * from "./changes/transaction.ts";
export * from "./import/import-tasks.ts";
export * from "./model/claim.ts";
export * from "./model/cycle-error.ts";
export * from "./model/graph.ts";
export * from "./model/loose.ts";
export * from "./model/render-graph.ts";
export * from "./model/schemas.ts";
export * from "./model/status.ts";
export * from "./model/task.ts";
export * from "./operations/assignment.ts";
export * from "./operations/board.ts";
export * from "./operations/claim-best.ts";
export * from "./operations/claim-one.ts";
export * from "./operations/diagnose.ts";
export * from "./operations/edit-by-hand.ts";
export * from "./parsing/document.ts";
export * from "./parsing/lenient.ts";
export * from "./parsing/limits.ts";
export * from "./parsing/load-document.ts";
export * from "./parsing/spelling.ts";
export * from "./storage/events.ts";
export * from "./storage/find-board.ts";
export * from "./storage/layout.ts";
export * from "./storage/task-file.ts";
