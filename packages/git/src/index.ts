export type { Change } from "./contents.ts";
export { GitError } from "./git.ts";
export { MergeQueue } from "./merge-queue.ts";
export type { Replayed } from "./merges.ts";
export { commitMessage } from "./message.ts";
export { type AcquireOptions, type PoolOptions, WorktreePool } from "./pool.ts";
export { Repository } from "./repository.ts";
export type { Candidate, Landing, QueueEvent, QueueOptions, Submission } from "./submission.ts";
export type { Snapshot, Worktree } from "./worktree.ts";
