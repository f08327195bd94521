// The run that the campaign kills: its project, its scripted model and the tree that it must come to.
import { randomUUID } from "node:crypto";
import { textOf } from "../support/messages-prompt.ts";
import { call, say } from "../support/messages-server.ts";

export const BRANCH = "result";
export const REJECTED_TASK = 1;
export const FAILING_TASK = 4;

export const startingFiles = {
  "README.md": "A project\n",
  "shared.txt": "start\n",
  "src/a.txt": "a\n",
  "src/b.txt": "b\n",
  "src/c.txt": "c\n",
  "api/definition.txt": "v1\n",
  "api/use.txt": "v1\n",
  ...Object.fromEntries([..."abcd"].map((name) => [`lint/${name}.txt`, "todo 2\n"])),
  "lint/e.txt": "todo 1\n",
  "doc/a.txt": "a\n",
  "doc/b.txt": "b\n",
};

/** Commands append, so work that is done twice shows here as plainly as work that is lost. */
export const finalFiles = {
  "README.md": "A project",
  "api/definition.txt": "v1\nv2",
  "api/use.txt": "v1\nv2",
  "doc/a.txt": "a\nsigned",
  "doc/b.txt": "b\nsigned",
  "fix.txt": "good",
  ...Object.fromEntries([..."abcd"].map((name) => [`lint/${name}.txt`, "done\npass"])),
  "lint/e.txt": "done\npass\npass",
  "log.txt": "first\nsecond",
  "notes.txt": "edited",
  "seen.txt": "a\nedited\nfirst\ngood\nmigrated\nsecond\nv1\nv2",
  "shared.txt": "left\nright\nstart",
  "src/a.txt": "a\nmigrated",
  "src/b.txt": "b\nmigrated",
  "src/c.txt": "c\nmigrated",
};

/** Fails unless the atomic group lands whole, and notes each tree that passed. */
export const verifyCommand = (root) =>
  `cmp api/definition.txt api/use.txt && git rev-parse 'HEAD^{tree}' >> '${root}/verified'`;

const plan = [
  { subject: "Write notes", accept: ["touch left-by-a-check && sleep 0.1 && grep -qx edited notes.txt"] },
  { subject: "Add left" },
  { subject: "Add right" },
  { subject: "Fail a check once", accept: ["grep -qx good fix.txt"] },
  { subject: "Write a log", run: "sleep 600 & echo first >> log.txt; sleep 0.1; echo second >> log.txt" },
  {
    subject: "Migrate",
    blockedBy: [5],
    forEach: { files: "src/*.txt", batch: 1 },
    run: 'test -f log.txt && echo migrated >> "$1"',
  },
  {
    subject: "Change the API",
    atomic: true,
    forEach: { files: "api/*.txt", batch: 1 },
    run: 'echo v2 >> "$1"',
  },
  { subject: "Look at it all", blockedBy: [1, 2, 3, 4, 6, 7] },
  {
    subject: "Lint in two waves, with a batch that is split",
    blockedBy: [5],
    forEach: { from: "! grep -Hn todo lint/*", batch: "auto" },
    run: `[ "$2" != lint/b.txt ] || exit 2; sed -i 's/todo 2/done/; s/todo 1/todo 2/; $a pass' "$@"`,
  },
  {
    subject: "Sign, by the pilot's codemod",
    forEach: { files: "doc/*.txt", edges: "printf 'doc/b.txt\\tdoc/a.txt'" },
  },
];

function stepsOf(taskId, root) {
  // Each call that the model makes leaves a mark of its own, so a second run of one shows.
  const bash = (command) =>
    call("bash", { command: `echo ${randomUUID()} >> '${root}/calls'; sleep 600 & ${command}; sleep 0.05` });
  const write = (path, content) => call("write_file", { path, content });
  const done = call("TaskOutput", { status: "completed", summary: "Done." });
  const add = (side) => [
    bash(`grep -qx ${side} shared.txt || echo ${side} >> shared.txt`),
    done,
    write("shared.txt", "left\nright\nstart\n"),
    done,
  ];
  const signed = call("TaskOutput", {
    status: "completed",
    summary: "Done.",
    codemod: 'echo signed >> "$1"',
  });
  return {
    pilot: [write("doc/a.txt", "a\nsigned\n"), signed],
    1: [
      bash("echo made > notes.txt"),
      call("edit_file", { path: "notes.txt", old_string: "made", new_string: "edited" }),
      done,
      done,
    ],
    2: add("left"),
    3: add("right"),
    4: [write("fix.txt", "bad\n"), done, bash("echo good > fix.txt"), done],
    8: [bash("cat notes.txt fix.txt log.txt src/a.txt api/use.txt > seen.txt"), done],
  }[taskId];
}

/** Like a real model, it knows only what the request holds, and tries again when a call was interrupted. */
export function replyTo({ role, turn, taskId, body, firstText }, root) {
  if (role === "lead") {
    if (turn > 0) return say("The plan is ready.");
    return plan.map((task) => call("task_create", { description: `${task.subject}.`, ...task }));
  }
  if (role === "reviewer") {
    if (turn === 0) return call("file_diff", { path: "notes.txt" });
    const objects = taskId === REJECTED_TASK && !firstText.includes("an earlier review");
    return call(
      "ReviewVerdict",
      objects
        ? { verdict: "reject", problems: [{ file: "notes.txt", text: "Look again." }] }
        : { verdict: "approve" },
    );
  }
  const finished = body.messages
    .flatMap(({ content }) => content)
    .filter((block) => block.type === "tool_result" && !/was interrupted/.test(textOf(block.content)));
  return stepsOf(firstText.includes("You are the pilot") ? "pilot" : taskId, root)[finished.length];
}
