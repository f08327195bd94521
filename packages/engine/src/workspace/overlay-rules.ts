import type { CommandResult } from "@muster/host";
import type { Settings } from "../model/settings.ts";

/**
 * Whether a command may get shared packages through an overlay. Outside the sandbox it may need what an overlay
 * takes away: `sudo`, or a daemon such as Docker's that sees its files. An installer renames packages' folders.
 */
export const mayOverlay = ({ sharePackages = "auto", setup }: Settings, sandboxed: boolean): boolean =>
  !setup && (sharePackages === "always" || (sharePackages === "auto" && sandboxed));

/** An overlay refuses to rename a shared folder, as though it were on another disk. Most programs then copy it. */
export const failedOnOverlay = ({ ok, output }: CommandResult): boolean =>
  !ok && /\bEXDEV\b|cross-device link/i.test(output);

export const OVERLAY_ENDED =
  "It could not rename a folder of the shared packages. They are ordinary files now, so try again";
