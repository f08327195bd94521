import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { shellQuote } from "../../packages/host/src/index.ts";
import { cliPath } from "./cli.ts";
import { until } from "./scratch.ts";

let opened = 0;

/** Runs the built CLI in a real pseudo-terminal, on a tmux server of its own. */
export function inTerminal(project, args, { columns = 80, rows = 24, env = {}, redirect = "" } = {}) {
  const name = join(project.root, `terminal-${++opened}`);
  const options = { cwd: project.dir, env: { ...project.env, SHELL: "/bin/sh", ...env } };
  const server = ["-u", "-f", "/dev/null", "-S", name];
  const tmux = (...words) =>
    execFileSync("tmux", [...server, ...words.map(String)], { ...options, encoding: "utf8" });
  const muster = [process.execPath, cliPath, ...args].map((word) => shellQuote(String(word))).join(" ");
  // The first `read` holds the command back until its output is being recorded.
  const script = `trap : INT; read go; ${muster} ${redirect}; echo "[status $?]"; cat > /dev/null`;
  tmux("new-session", "-d", "-x", columns, "-y", rows, script, ";", "set", "status", "off");
  onTestFinished(() => void spawnSync("tmux", [...server, "kill-server"], options));
  tmux("pipe-pane", `cat > ${shellQuote(`${name}.raw`)}`, ";", "send-keys", "Enter");
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  const raw = () => (existsSync(`${name}.raw`) ? readFileSync(`${name}.raw`, "utf8") : "");
  return {
    screen,
    /** Every byte that the terminal was sent. */
    raw,
    /** The screen and all that has scrolled off it. */
    history: () => screen("-J", "-S", "-"),
    press: (...keys) => tmux("send-keys", ...keys),
    resize: (x, y) => tmux("resize-window", "-x", x, "-y", y),
    echoes: () => {
      const tty = tmux("display-message", "-p", "#{pane_tty}").trim();
      return /\secho\s/.test(execFileSync("sh", ["-c", 'stty -a < "$0"', tty], { encoding: "utf8" }));
    },
    cursorShown: () => tmux("display-message", "-p", "#{cursor_flag}").trim() === "1",
    /** Waits for a screen that matches every pattern. */
    shows: (...patterns) =>
      until(() => {
        const text = screen();
        return patterns.every((pattern) => pattern.test(text)) && text;
      }, patterns.join(" and ")),
    exitCode: async () => Number((await until(() => /\[status (\d+)\]/.exec(raw())))[1]),
  };
}
