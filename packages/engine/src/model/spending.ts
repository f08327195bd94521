import { type Spending, sumUsage, type Usage } from "@muster/agent";

export const reviewAccount = (taskId: number): string => `review-${taskId}`;

/** What a task's worker and its reviewer have used together. */
export function usageOfTask({ byAccount }: Pick<Spending, "byAccount">, taskId: number): Usage | undefined {
  const parts = [byAccount[taskId], byAccount[reviewAccount(taskId)]].flatMap((usage) => usage ?? []);
  return parts.length > 0 ? sumUsage(parts) : undefined;
}
