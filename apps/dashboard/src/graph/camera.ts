import type { Size } from "../parts/hooks.ts";
import type { Box, Point } from "./geometry.ts";

/** A point of the graph appears at `point * scale + (x, y)`. */
export interface Camera extends Point {
  scale: number;
}

/** Below this scale text is too small to read, and tasks are drawn as plain colour. */
export const LEGIBLE = 0.45;
const MARGIN = 28;
const TILE = 400;

export function centredOn(box: Box, size: Size, scale: number): Camera {
  const x = size.width / 2 - (box.x + box.width / 2) * scale;
  return { x, y: size.height / 2 - (box.y + box.height / 2) * scale, scale };
}

export function fitted(graph: Size, size: Size): Camera {
  const room = Math.min((size.width - 2 * MARGIN) / graph.width, (size.height - 4 * MARGIN) / graph.height);
  return centredOn({ x: 0, y: 0, ...graph }, size, Math.max(0.001, Math.min(1, room)));
}

/** Zooms so that what is under `at` stays there. */
export function zoomed({ x, y, scale }: Camera, factor: number, at: Point): Camera {
  const next = Math.max(0.001, Math.min(2, scale * factor));
  return { x: at.x - ((at.x - x) * next) / scale, y: at.y - ((at.y - y) * next) / scale, scale: next };
}

/** The same camera if `box` is readable in it, and otherwise one centred on `box`. */
export function showing(camera: Camera, box: Box, size: Size): Camera {
  const { scale } = camera;
  const [x, y] = [box.x * scale + camera.x, box.y * scale + camera.y];
  const inside =
    x >= 0 && y >= 0 && x + box.width * scale <= size.width && y + box.height * scale <= size.height;
  if (scale < LEGIBLE) return centredOn(box, size, 0.8);
  return inside ? camera : centredOn(box, size, scale);
}

/** The part of the graph to draw. It moves in whole tiles, so most frames of a drag draw nothing anew. */
export function windowOf({ x, y, scale }: Camera, { width, height }: Size): Box {
  const snap = (offset: number) => (Math.floor(-offset / TILE) * TILE) / scale;
  return { x: snap(x), y: snap(y), width: (width + TILE) / scale, height: (height + TILE) / scale };
}
