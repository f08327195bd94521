const MB = 1024 * 1024;

export const limits = {
  tasks: 100_000,
  taskFileBytes: 4 * MB,
  documentBytes: 32 * MB,
  /** Lists and objects inside one another, in any file. */
  valueNesting: 64,
  /** Parents above one task. */
  groupNesting: 32,
  leaseSeconds: 365 * 24 * 3600,
};

export const megabytes = (bytes: number): string => `${bytes / MB} MB`;
