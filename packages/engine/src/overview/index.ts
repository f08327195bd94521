export type { TranscriptEntry } from "@muster/agent";
export type { CheckRecord } from "../model/check-record.ts";
export type { Card, TaskState } from "../reports/overview/cards.ts";
export type { FeedEntry, Headline, OverviewUpdate, RunFacts } from "../reports/overview/overview.ts";
export * from "../reports/overview/task-story.ts";
export type { Phase, Span } from "../reports/overview/timeline.ts";
export * from "../reports/overview/waiting-draft.ts";
export * from "../reports/overview/watch-overview.ts";
