export type { TranscriptEntry } from "@muster/agent";
export type { CheckRecord } from "../state/check-record.ts";
export type { Card, TaskState } from "./cards.ts";
export type { FeedEntry, Headline, OverviewUpdate, RunFacts } from "./overview.ts";
export * from "./task-story.ts";
export type { Phase, Span } from "./timeline.ts";
export * from "./waiting-draft.ts";
export * from "./watch-overview.ts";
