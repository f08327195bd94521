const signs: [RegExp, string][] = [
  [
    /\b(listen|connect) E(PERM|ACCES)\b|_socket\.socket\.__init__.{0,300}\n(.*\n)?PermissionError|(socket|\.sock\b)[^\n]{0,200}(not permitted|permission denied)|(not permitted|permission denied)[^\n]{0,200}(socket|\.sock\b)|Cannot connect to the Docker daemon/i,
    "which refuses Unix sockets that are not its own. For a check that needs one, set `sandboxChecks: false`",
  ],
  [
    /\bEROFS\b|read-only file system/i,
    "where it can write only in its worktree and $TMPDIR. Add other folders to `allowWrite`",
  ],
  [
    /\b(EAI_AGAIN|ENOTFOUND|ENETUNREACH)\b|could not resolve (host|proxy)|fetch failed|failure in name resolution|network is unreachable|network allowlist|(tunnel|proxy)[^\n]{0,80}403/i,
    "without network. Add the hosts that it needs to `allowDomains`",
  ],
  [
    /\bECONNREFUSED\b|connection refused/i,
    "which cannot reach this machine's servers. For a check that needs one, set `sandboxChecks: false`",
  ],
];

/** What the sandbox seems to have refused a failed command, and the remedy. Undefined if its output shows nothing. */
export function explainRefusal(output: string): string | undefined {
  const found = signs.filter(([sign]) => sign.test(output));
  return found.map(([, advice]) => `It ran in the sandbox, ${advice} in the config`).join(". ") || undefined;
}
