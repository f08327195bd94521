import { spawnSync } from "node:child_process";
import fs from "node:fs";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** Tells this process from a later one with the same pid. */
  started: string;
}

/** The machine's live processes. Zombies are left out: they can do nothing more. */
export interface ProcessTable {
  get(pid: number): ProcessRow | undefined;
  /** Every process, or at least those started since the process `since`. */
  list(since?: number): ProcessRow[];
  /** Which of `rows` have `text` in their environment. */
  withEnvironment(rows: ProcessRow[], text: string): ProcessRow[];
}

function readProc(path: string): string {
  try {
    return fs.readFileSync(`/proc/${path}`, "latin1");
  } catch {
    // It ended meanwhile, or belongs to another user.
    return "";
  }
}

let bootId: string | undefined;

function statFields(pid: number): string[] {
  const stat = readProc(`${pid}/stat`);
  // The program's name comes first and may hold spaces and brackets.
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

const procTable: ProcessTable = {
  get(pid) {
    const fields = statFields(pid);
    if (!fields[0] || fields[0] === "Z" || fields[0] === "X") return undefined;
    bootId ??= readProc("sys/kernel/random/boot_id").trim();
    return { pid, parent: Number(fields[1]), group: Number(fields[2]), started: `${bootId}/${fields[19]}` };
  },
  list(since = 0) {
    const newest = Number(readProc("loadavg").split(" ")[4]);
    const floor = newest >= since ? since : 0;
    return fs.readdirSync("/proc").flatMap((name) => (Number(name) >= floor && this.get(Number(name))) || []);
  },
  withEnvironment: (rows, text) => rows.filter((row) => readProc(`${row.pid}/environ`).includes(text)),
};

function ps(args: string[]): string[] {
  const env = { PATH: "/bin:/usr/bin", LC_ALL: "C", TZ: "UTC" };
  const result = spawnSync("ps", args, { encoding: "latin1", env, maxBuffer: 256 * 1024 * 1024 });
  // Taking every process for dead would hand out their locks.
  if (result.error) throw result.error;
  return result.stdout.split("\n").map((line) => line.trim());
}

function psRows(selection: string[]): ProcessRow[] {
  return ps([...selection, "-o", "pid=,ppid=,pgid=,stat=,lstart="]).flatMap((line) => {
    const [pid, parent, group, state, ...started] = line.split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    return { pid: Number(pid), parent: Number(parent), group: Number(group), started: started.join(" ") };
  });
}

const psTable: ProcessTable = {
  get: (pid) => psRows(["-p", String(pid)])[0],
  list: () => psRows(["-A"]),
  withEnvironment(rows, text) {
    const lines = ps([process.platform === "darwin" ? "-AEww" : "axeww", "-o", "pid=,command="]);
    const pids = new Set(
      lines.filter((line) => line.includes(text)).map((line) => Number.parseInt(line, 10)),
    );
    return rows.filter((row) => pids.has(row.pid));
  },
};

/** `/proc` on Linux and `ps` elsewhere. `MUSTER_PORTABLE=1` picks `ps` on Linux too. */
export function processTable(): ProcessTable {
  return process.platform === "linux" && process.env.MUSTER_PORTABLE !== "1" ? procTable : psTable;
}

/** The table that can read a start time, whichever one wrote it. */
export const tableOf = (started: string): ProcessTable => (started.includes("/") ? procTable : psTable);

/** Whether this process belongs to the foreground job of a terminal. */
export function inForeground(): boolean {
  if (processTable() === psTable)
    return ps(["-p", String(process.pid), "-o", "stat="])
      .join()
      .includes("+");
  const [, , group, , , foreground] = statFields(process.pid);
  return group !== undefined && group === foreground;
}
