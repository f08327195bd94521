import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { until } from "./scratch.ts";

/** The `chromium` on the PATH, told to make no connections of its own. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });

/** The address that a started `muster ui` prints. */
export const addressOf = async (ui: { seen: { stdout: string } }): Promise<URL> =>
  new URL(await until(() => /http:[^\s"]+(?=["\n])/.exec(ui.seen.stdout)?.[0], "the dashboard's address"));
