import { clip, invalid, oneLine } from "@muster/host";
import { type Plan, planSchema } from "./plan-file.ts";

export interface Fix {
  /** The command that must come to find nothing. */
  command: string;
  /** An autofixer, which goes first. */
  run?: string;
  batch?: number | string;
  files?: string[];
  order?: string;
}

/** `muster fix` as a plan: one fan-out over the command's findings. */
export function fixPlan({ command, run, batch = run ? "auto" : undefined, files, order }: Fix): Plan {
  if (command.trim() === "")
    throw invalid('The command is empty. Give one that fails: muster fix "npx tsc --noEmit".');
  if (run?.trim() === "")
    throw invalid("--run is empty. Give an autofixer, such as 'npx eslint --fix \"$@\"', or leave it out.");
  const name = `\`${clip(oneLine(command), 80)}\``;
  const plan = planSchema.safeParse({
    goal: `Mend all that ${name} finds`,
    tasks: [
      {
        subject: `Fix ${name}`,
        description:
          "Mend the findings in your files with the smallest change that is right. Keep the code's behaviour and its public " +
          "interface, unless a finding shows a real bug: then say so in `warnings`.",
        forEach: { from: command, batch, files, order },
        ...(run && { run, fallback: "agent" }),
      },
    ],
  });
  if (plan.success) return plan.data;
  const [issue] = plan.error.issues;
  const key = issue?.path.findLast((name) => typeof name === "string");
  throw invalid(
    `${key === "from" ? "The command" : `--${String(key)}`}: ${issue?.message}. See \`muster fix --help\`.`,
  );
}
