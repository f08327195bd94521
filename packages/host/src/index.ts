export * from "./append-log.ts";
export * from "./command.ts";
export * from "./durable-file.ts";
export * from "./errors.ts";
export * from "./lock.ts";
export * from "./process-identity.ts";
export { deadScopes, endOrphans, ProcessScope } from "./process-scope.ts";
export * from "./text.ts";
export * from "./watch-folder.ts";
