export * from "./tool.ts";
export { type RunShell, readTools, writeTools } from "./tools/index.ts";
