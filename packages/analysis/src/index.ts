export * from "./findings/finding.ts";
