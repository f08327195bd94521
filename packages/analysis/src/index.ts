export * from "./findings/finding.ts";
export * from "./findings/named-files.ts";
export * from "./findings/read-findings.ts";
