import { userInfo } from "node:os";

export function userName(): string {
  try {
    return process.env.USER || userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return "user";
  }
}
