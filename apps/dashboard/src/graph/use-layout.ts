import { useEffect, useMemo, useState } from "preact/hooks";
import type { Outline } from "./fold.ts";
import type { Layout } from "./geometry.ts";

interface Result {
  shape?: string;
  layout?: Layout;
  error?: string;
}

/** Kept while another view is shown, so that coming back is instant. */
let latest: Result = {};

/** Lays the graph out again only when its shape changes, never for a change of status. */
export function useLayout(outline: Outline): Result {
  const shape = useMemo(() => JSON.stringify(outline), [outline]);
  const [result, setResult] = useState(latest);
  const [busy, setBusy] = useState(false);
  // One at a time, so that a board that keeps growing is still drawn.
  useEffect(() => {
    if (busy || result.shape === shape) return;
    setBusy(true);
    const worker = new Worker("layout-worker.js");
    const finish = (next: Result) => {
      worker.terminate();
      latest = { shape, ...next };
      setResult(latest);
      setBusy(false);
    };
    worker.onmessage = ({ data }: MessageEvent<Layout>) => finish({ layout: data });
    worker.onerror = ({ message }) => finish({ error: message ?? "The layout script did not load." });
    worker.postMessage(outline);
  }, [shape, busy]);
  return result;
}
