export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export const NODE = { width: 212, height: 54 };

export interface Layout extends Pick<Box, "width" | "height"> {
  nodes: (Box & { id: number })[];
  /** Frames around tasks that share all their edges. */
  blocks: Box[];
  /** Each joins two units: a task, or a block named by its first task. */
  edges: (Box & { from: number; to: number; path: string })[];
  unitOf: Map<number, number>;
}

export const overlaps = (a: Box, b: Box): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export const rectangle = ({ x, y, width, height }: Box): string => `M${x} ${y}h${width}v${height}h${-width}z`;

/** The closest box in a direction, preferring those straight ahead. */
export function nearest<T extends Point>(boxes: readonly T[], from: Point, direction: Point): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const box of boxes) {
    const [dx, dy] = [box.x - from.x, box.y - from.y];
    const ahead = dx * direction.x + dy * direction.y;
    const distance = ahead + 3 * Math.abs(dx * direction.y + dy * direction.x);
    if (ahead > 1 && distance < least) [best, least] = [box, distance];
  }
  return best;
}
