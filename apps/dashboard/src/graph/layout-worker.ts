// Layout runs off the page's thread, so that a large graph never freezes it.
import type { Outline } from "./fold.ts";
import { layOut } from "./lay-out.ts";

addEventListener("message", ({ data }: MessageEvent<Outline>) => postMessage(layOut(data)));
