import { expect, test } from "vitest";
import { globMatcher } from "./globs.ts";

test.each([[["/db/"]], [["/db"]], [["./db/"]], [["/db/*.sql"]], [["/", "!/src"]]])(
  "%j starts at the root",
  (globs) => expect(["db/1.sql", "src/db/1.sql"].filter(globMatcher(globs))).toEqual(["db/1.sql"]),
);
