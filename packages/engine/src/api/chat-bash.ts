import type { Tool } from "@muster/agent";
import { refused } from "@muster/host";
import type { Settings } from "../model/settings.ts";
import { BASH_IS_GONE, bashTool } from "../planning/lead/file-tools.ts";
import { type Project, repositoryIfAny } from "../workspace/project.ts";
import { withLooseWorkspace } from "./rehearse.ts";

/**
 * A chat is about the user's checkout, uncommitted edits included, so its commands run there and cannot write.
 * Only the sandbox can see to that. Without it the tool refuses, since a stored conversation may still list it.
 */
export async function withChatBash<T>(
  project: Project,
  settings: Settings,
  work: (bash: Tool[], mayRun: boolean) => Promise<T>,
): Promise<T> {
  const without = () =>
    work(
      bashTool(project.cwd, () => Promise.reject(refused(BASH_IS_GONE))),
      false,
    );
  const repo = settings.sandbox === "off" ? undefined : await repositoryIfAny(project);
  if (!repo) return without();
  return withLooseWorkspace(project, repo, settings, async ({ shell }) => {
    if (!(await shell.sandbox())) return without();
    const terms = { cwd: repo.root, confined: true, readOnly: true, name: "chat.bash" };
    const bash = bashTool(repo.root, async (command, { timeoutMs, signal }) => {
      const result = await shell.run({ ...terms, command, timeoutMs, signal });
      return { ...result, logName: `$MUSTER_LOGS/${result.logName}` };
    });
    return work(bash, true);
  });
}
