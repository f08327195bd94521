import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { invalid, type PauseReason } from "@muster/host";

export interface Preset {
  /** May edit files and run commands. */
  worker: string;
  /** Needs only to read, and to write its plan. */
  lead: string;
  login: string;
  /** What the tool prints when no task could succeed, whichever it was given. */
  stops: Partial<Record<PauseReason, RegExp>>;
}

// Codex also prints the output of the commands that it runs, so only its own error lines count.
const codexError = (text: string) => new RegExp(`^(\\S+ )?(ERROR|stream error)\\b.*(${text})`, "i");
// Every worktree is a folder that Gemini has not seen, and it refuses to work unattended in those.
const gemini = "GEMINI_CLI_TRUST_WORKSPACE=true gemini";

export const presets: ReadonlyMap<string, Preset> = new Map(
  Object.entries({
    claude: {
      worker: "claude -p --permission-mode acceptEdits --allowedTools Bash",
      lead: "claude -p --permission-mode acceptEdits",
      login: "Run `claude` and use /login",
      stops: {
        credentials:
          /not logged in|run \/login|invalid api key|oauth token (revoked|has expired)|organization has (been )?disabled/i,
        quota:
          /hit your (\w+ )?limit|(usage|hour|weekly|session) limit reached|out of extra usage|credit balance (is )?too low|rejected \(429\)/i,
        outage: /API Error: (5\d\d|Repeated 529)|unable to connect to api|temporarily limiting requests/i,
      },
    },
    codex: {
      worker: "codex exec --sandbox workspace-write -",
      lead: "codex exec --sandbox workspace-write -",
      login: "Run `codex login`",
      stops: {
        credentials: codexError("401 Unauthorized|sign(ing)? in again|not logged in"),
        quota: codexError("usage.limit|quota|429 Too Many"),
      },
    },
    gemini: {
      worker: `${gemini} --approval-mode=yolo`,
      lead: `${gemini} --approval-mode=auto_edit`,
      login: "Run `gemini` and sign in",
      stops: {
        credentials:
          /set an auth method|failed to (login|sign in)|api key not valid|FatalAuthenticationError/i,
        quota:
          /QuotaError|RESOURCE_EXHAUSTED|exhausted your (daily quota|capacity)|exceeded your current quota/i,
      },
    },
  } satisfies Record<string, Preset>),
);

export function requireInstalled(agent: string, env: NodeJS.ProcessEnv): void {
  const folders = (env.PATH ?? "").split(delimiter);
  if (presets.has(agent) && !folders.some((folder) => existsSync(join(folder, agent))))
    throw invalid(`\`${agent}\` is not on the PATH. Install it, or give its full command to --agent.`);
}
