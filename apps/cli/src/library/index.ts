export { MusterError } from "@muster/host";
export { openBoard } from "./open-board.ts";
export { resume, run } from "./runs.ts";
