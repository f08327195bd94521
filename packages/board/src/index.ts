// Only `export *` here: the bundler then leaves zod out of the commands that do not use it.
export * from "./board.ts";
export * from "./claim.ts";
export * from "./claim-best.ts";
export * from "./diagnose.ts";
export * from "./document.ts";
export * from "./events.ts";
export * from "./find-board.ts";
export * from "./graph.ts";
export * from "./lenient.ts";
export * from "./limits.ts";
export * from "./load-document.ts";
export * from "./loose.ts";
export * from "./render-graph.ts";
export * from "./schemas.ts";
export * from "./spelling.ts";
export * from "./task.ts";
export * from "./transaction.ts";
