/** The geometry of every line and shape, as SVG path data. Both painters and the pointer use it. */

import type { Line, Marker, Outlined, Rect, Shape } from "./marks";

function regular(corners: number, reach: number, turn = 0, dent = 1): number[] {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / corners + turn);
    const length = corner % 2 ? reach * dent : reach;
    return [length * Math.sin(angle), -length * Math.cos(angle)];
  }).flat();
}

/** Corners for a radius of 1, sized to look as heavy as the circle. */
const CORNERS: Record<Exclude<Shape, "circle">, number[]> = {
  triangle: regular(3, 1.35),
  wedge: regular(3, 1.35, 1 / 2),
  square: regular(4, 1.25, 1 / 8),
  diamond: regular(4, 1.3),
  cross: regular(8, 1.5, 1 / 8, 0.45),
  star: regular(10, 1.5, 0, 0.5),
};

const short = (value: number): number => Math.round(value * 100) / 100;

function line({ points, closed }: Pick<Line, "points" | "closed">): string {
  let d = "";
  let command = "M";
  for (let at = 0; at < points.length; at += 2) {
    const [x, y] = [points[at] as number, points[at + 1] as number];
    const drawn = Number.isFinite(x + y);
    if (drawn) d += `${command}${short(x)} ${short(y)}`;
    command = drawn ? "L" : "M";
  }
  return closed && d ? `${d}Z` : d;
}

function marker({ x, y, radius, shape = "circle" }: Marker): string {
  if (shape !== "circle") {
    return line({
      points: CORNERS[shape].map((value, at) => (at % 2 ? y : x) + value * radius),
      closed: true,
    });
  }
  const r = short(radius);
  return `M${short(x - r)} ${short(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
}

function rect({ x, y, width, height, radius = 0 }: Rect): string {
  const r = short(Math.max(0, Math.min(radius, width / 2, height / 2)));
  const [across, down] = [short(width - 2 * r), short(height - 2 * r)];
  const corner = (dx: number, dy: number) => (r ? `a${r} ${r} 0 0 1 ${dx * r} ${dy * r}` : "");
  const sides = `h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}`;
  return `M${short(x + r)} ${short(y)}${sides}Z`;
}

export function outline(mark: Outlined): string {
  if (mark.kind === "path") return mark.d;
  if (mark.kind === "line") return line(mark);
  return mark.kind === "marker" ? marker(mark) : rect(mark);
}

const paths = new WeakMap<Outlined, Path2D>();

export function pathOf(mark: Outlined): Path2D {
  const path = paths.get(mark) ?? new Path2D(outline(mark));
  paths.set(mark, path);
  return path;
}
