export * from "./findings/finding.ts";
export * from "./findings/named-files.ts";
export * from "./findings/read-findings.ts";
export type { ImportGraph, SourceTree } from "./imports/graph.ts";
export * from "./imports/read-edges.ts";
export * from "./imports/read-imports.ts";
export * from "./order/order-files.ts";
