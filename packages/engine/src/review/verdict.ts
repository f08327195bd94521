import { asWord, looseList, looseOptional, looseText, numeric } from "@muster/board";
import { clip, oneLine } from "@muster/host";
import { z } from "zod";

export const problemSchema = z.object({
  file: z.string().describe("Its path from the top of the repository."),
  line: looseOptional(numeric(z.int().min(0))).describe("In the file as it is now."),
  text: z.string().min(1).describe("What is wrong, and what would put it right."),
});
export type Problem = z.output<typeof problemSchema>;

export const verdictSchema = z
  .object({
    verdict: z.preprocess(asWord, z.enum(["approve", "reject"])),
    problems: looseOptional(looseList(problemSchema)).describe("What must change before it can land."),
    warnings: looseOptional(looseList(looseText)).describe(
      "What a person should know, whatever the verdict.",
    ),
  })
  .refine(({ verdict, problems }) => verdict === "approve" || Boolean(problems?.length), {
    message: "A rejection needs at least one problem, or nobody can mend the change.",
    path: ["problems"],
  });
export type Verdict = z.output<typeof verdictSchema>;

/** A review that gave no verdict. It never counts as an approval. */
export interface NoVerdict {
  verdict: "none";
  why: string;
}

export const problemLine = ({ file, line, text }: Problem): string =>
  `${oneLine(clip(file, 300))}${line ? `:${line}` : ""}: ${clip(text, 2000)}`;
