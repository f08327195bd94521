export const statuses = [
  "pending",
  "in_progress",
  "completed",
  "failed",
  "waiting_confirmation",
  "cancelled",
] as const;
export type Status = (typeof statuses)[number];

export const outputStatuses = ["completed", "failed", "needs_input"] as const;
