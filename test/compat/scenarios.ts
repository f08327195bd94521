// The plans and the model of the fixtures. They are begun by the release and finished by today's build.
import { call, say } from "../support/messages-server.ts";

/** Waits while a file of that name is in the home folder, which is so only while a fixture is made. */
export const hold = (name) =>
  `if [ -e ~/${name} ]; then touch ~/${name}.reached; while [ -e ~/${name} ]; do sleep 0.05; done; fi`;

/** Appends, and notes outside the worktree that it ran, so that work done twice shows. */
const append = (name) => `echo ${name} >> ~/ran; echo ${name} >> ${name}.txt`;

export const startingFiles = {
  "muster.config.json": '{"sandbox":"off"}\n',
  ...Object.fromEntries(["api/a", "api/b", "src/a", "src/b", "src/c"].map((name) => [`${name}.txt`, "v1\n"])),
};

export const busyPlan = {
  goal: "Be in every state at once",
  branch: "result",
  jobs: 16,
  checkJobs: 16,
  attempts: 2,
  budget: 50,
  reviewPilot: true,
  verify: `cmp api/a.txt api/b.txt && ${hold("verify")}`,
  accept: ["test -f last.txt"],
  tasks: [
    { key: "landed", subject: "Landed", run: append("landed") },
    { key: "warned", subject: "Landed with a warning", blockedBy: ["landed"] },
    {
      key: "moved",
      subject: "On the branch but not on the board",
      run: `${hold("moved")}; ${append("moved")}`,
    },
    { key: "accepted", subject: "Accepted", run: `${hold("accepted")}; ${append("accepted")}` },
    { key: "gaveUp", subject: "Gave up once" },
    { key: "sentBack", subject: "Sent back by a check", accept: ["grep -qx good check.txt"] },
    { key: "handed", subject: "Handed over", run: `${append("handed")}; exit 1`, fallback: "agent" },
    { key: "asked", subject: "Asked a question" },
    { key: "unsaved", subject: "Cut off in a tool call", files: ["saved.txt", "unsaved.txt", "hand*.md"] },
    // These two overlap the task above, so the run leaves them for a person to claim.
    { key: "queued", subject: "Submitted and accepted", files: ["hand*.md"], priority: 4 },
    { key: "submitted", subject: "Submitted", files: ["hand*.md"], priority: 4, accept: [hold("submitted")] },
    { key: "failed", subject: "Failed for good", run: `${append("failed")}; test ! -e ~/broken` },
    { key: "fan", subject: "Fan out", blockedBy: ["warned"], forEach: { files: "src/*.txt" } },
    {
      key: "atomic",
      subject: "Change the API",
      atomic: true,
      forEach: { files: "api/*.txt" },
      run: `echo "$1" >> ~/ran; echo v2 >> "$1"; if [ "$1" = api/b.txt ]; then ${hold("member")}; fi`,
    },
    {
      subject: "Last",
      blockedBy: ["moved", "accepted", "asked", "queued", "failed", "fan", "atomic"],
      run: append("last"),
    },
  ],
};

export const smallPlan = {
  goal: "Continue elsewhere",
  branch: "result",
  budget: 50,
  verify: "true",
  tasks: [
    { key: "landed", subject: "Landed", run: append("landed") },
    { key: "half", subject: "Half done", blockedBy: ["landed"] },
    { subject: "Last", blockedBy: ["half"], run: append("last") },
  ],
};

const bash = (command) => call("bash", { command });
const report = (status, summary, more = {}) => call("TaskOutput", { status, summary, ...more });
const done = report("completed", "Done.");
const create = (subject, fields) => call("task_create", { subject, description: `${subject}.`, ...fields });
const migrate = ({ firstText }) =>
  bash(`echo v2 >> ${/src\/[abc]\.txt/.exec(firstText.split("# Your task")[1])}`);

/** Each conversation's replies, in order. */
const replies = {
  "Landed with a warning": [
    bash(append("warned")),
    report("completed", "Done.", { warnings: ["Mind the gap."] }),
  ],
  "Gave up once": [bash("echo first >> tries.txt"), report("failed", "I lost the thread.")],
  "Gave up once, again": [bash("echo second >> tries.txt"), done],
  "Sent back by a check": [bash("echo bad >> check.txt"), done, bash("echo good >> check.txt"), done],
  "Handed over": [bash("echo agent >> handed.txt"), done],
  "Asked a question": [
    bash("echo before >> asked.txt"),
    report("needs_input", "Which colour?"),
    ({ lastText }) => bash(`echo ${/teal/.exec(lastText)} >> asked.txt`),
    done,
  ],
  "Cut off in a tool call": [bash(append("saved")), bash(`${append("unsaved")}; ${hold("tool")}`), done],
  "Fan out": [migrate, done],
  "Half done": [bash("echo one >> half.txt"), bash("echo two >> half.txt"), done],
  lead: [
    create("Landed", { run: append("landed"), accept: ["test -f landed.txt"] }),
    create("Half done", { blockedBy: [1], accept: ["test -f half.txt"] }),
    say("The plan is ready."),
    [
      call("run_update", { constraints: ["End with a last file"] }),
      create("Last", { blockedBy: [2], run: append("last"), accept: ["test -f last.txt"] }),
      call("task_keep", { task_ids: [1, 2], reason: "it is not touched by the change" }),
    ],
    say("One more task."),
  ],
};

function conversationOf({ role, subject, firstText }) {
  if (role === "lead") return "lead";
  if (firstText.includes("I lost the thread.")) return "Gave up once, again";
  return subject.startsWith("Fan out") ? "Fan out" : subject;
}

export const AMENDMENT = "Add a last file too";

/** A script for the Messages server. It notes each reply in `given`, and never sends those named in `withheld`. */
export function model(withheld = []) {
  const [given, waiting] = [[], []];
  const script = (request) => {
    const conversation = conversationOf(request);
    const name = `${conversation === "Fan out" ? `Fan out #${request.taskId}` : conversation}: ${request.turn}`;
    if (withheld.includes(name)) return new Promise(() => waiting.push(name));
    given.push(name);
    const reply = replies[conversation][request.turn];
    return typeof reply === "function" ? reply(request) : reply;
  };
  return { script, given, allWaiting: () => waiting.length === withheld.length };
}
