import type { TaskDiff } from "@muster/engine";
import { useLoaded } from "../data/api.ts";
import { Await, Fold } from "../parts/parts.tsx";

const FILES_OPEN = 10;
const kinds: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };

function FileDiff({ text, open }: { text: string; open: boolean }) {
  const [title = "", ...rest] = text.replace(/\n$/, "").split("\n");
  const first = rest.findIndex((line) => line.startsWith("@@"));
  // With no hunk, git's own lines tell of the rename, the mode or the binary file.
  const lines = rest.slice(Math.max(0, first));
  const size = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  const summary = (
    <>
      <span class="clip mono">{/^a\/(.*) b\/\1$/.exec(title)?.[1] ?? title}</span>
      <span class="end muted">
        +{size("+")} −{size("-")}
      </span>
    </>
  );
  return (
    <Fold summary={summary} open={open}>
      <pre class="diff">
        {lines.map((line, i) => (
          <span key={i} class={kinds[line.charAt(0)]}>{`${line}\n`}</span>
        ))}
      </pre>
    </Fold>
  );
}

export const FileDiffs = ({ diff, filesOpen }: { diff: string; filesOpen: number }) => (
  <>
    {diff
      .split(/(?:^|(?<=\n))diff --git /)
      .slice(1)
      .map((text, i) => (
        <FileDiff key={text.slice(0, text.indexOf("\n"))} text={text} open={i < filesOpen} />
      ))}
  </>
);

export function Diff({ path, version }: { path: string; version: string }) {
  return (
    <Await loaded={useLoaded<TaskDiff | null>(`${path}/diff`, version)}>
      {(diff) =>
        diff?.text ? (
          <>
            <p class="muted">
              {diff.landed ? "Landed as" : "Not landed. The latest saved edits are"}{" "}
              <code>{diff.commit.slice(0, 10)}</code>
            </p>
            <FileDiffs diff={diff.text} filesOpen={FILES_OPEN} />
          </>
        ) : (
          <p class="muted">This task has changed no file.</p>
        )
      }
    </Await>
  );
}
