import { z } from "zod";
import { type Diagnostic, type JsonFormat, linesWhile, type TextFormat } from "./format.ts";

const ROW = /^\s+(\d+):\d+\s+(error|warning|✖|⚠)\s+(\S.*)/;
const RULE = /\S\s\s+([\w@/-]+)$/;

const describe = (severity: string, text: string, rule?: string | null) =>
  `${severity}: ${text}${rule ? ` [${rule}]` : ""}`;

/** ESLint's default, which stylelint shares: a path, then a row for each finding. */
export const readStylish: TextFormat = (cursor) => {
  if (!ROW.test(cursor.line(1)) || !/^\S/.test(cursor.line(0))) return undefined;
  const path = cursor.line(0).trimEnd();
  const diagnostics: Diagnostic[] = [];
  let length = 1;
  for (let row = ROW.exec(cursor.line(1)); row; row = ROW.exec(cursor.line(length))) {
    const [, line, severity = "", first = ""] = row;
    // A message may have line breaks, even empty lines, and then its rule is on its last line.
    const rest = RULE.test(first.trimEnd())
      ? []
      : linesWhile(cursor, length + 1, (text) => !ROW.test(text) && !/^(?:\/|✖ \d)/.test(text));
    const taken = rest.findIndex((text) => RULE.test(text.trimEnd())) + 1;
    const more =
      taken || (ROW.test(cursor.line(length + 1 + rest.length)) && rest.every(Boolean) ? rest.length : 0);
    const text = [first, ...rest.slice(0, more)].join(" ").trimEnd();
    const rule = RULE.exec(text)?.[1];
    const message = describe(severity, rule ? text.slice(0, -rule.length) : text, rule);
    diagnostics.push({ path, line: Number(line), message });
    length += 1 + more;
  }
  return { diagnostics, length };
};

const Report = z.array(
  z.object({
    filePath: z.string(),
    messages: z.array(
      z.object({
        ruleId: z.string().nullish(),
        severity: z.number(),
        message: z.string(),
        line: z.number().nullish(),
      }),
    ),
  }),
);

/** `eslint --format json`. */
export const readEslintJson: JsonFormat = (document) =>
  (Report.safeParse(document).data ?? []).flatMap((file) =>
    file.messages.map(({ ruleId, severity, message, line }) => ({
      path: file.filePath,
      line: line ?? undefined,
      message: describe(severity === 2 ? "error" : "warning", message, ruleId),
    })),
  );
