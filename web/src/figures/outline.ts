/** The geometry of every line and shape. Both painters and the pointer use it. */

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

type Corners = Pick<Line, "points" | "closed">;
type Pen = Pick<CanvasPath, "moveTo" | "lineTo" | "closePath">;

function follow(pen: Pen, { points, closed }: Corners): void {
  let down = false;
  for (let at = 0; at < points.length; at += 2) {
    const drawn = Number.isFinite(points[at] + points[at + 1]);
    if (drawn && down) pen.lineTo(points[at], points[at + 1]);
    else if (drawn) pen.moveTo(points[at], points[at + 1]);
    down = drawn;
  }
  if (closed) pen.closePath();
}

/** Nothing for a circle. */
function cornersOf({ x, y, radius, shape = "circle" }: Marker): Corners | undefined {
  if (shape === "circle") return undefined;
  return { points: CORNERS[shape].map((value, at) => (at % 2 ? y : x) + value * radius), closed: true };
}

function line(corners: Corners): string {
  let d = "";
  const to = (command: string) => (x: number, y: number) => (d += `${command}${short(x)} ${short(y)}`);
  follow({ moveTo: to("M"), lineTo: to("L"), closePath: () => (d &&= `${d}Z`) }, corners);
  return d;
}

function marker(mark: Marker): string {
  const [{ x, y, radius }, corners] = [mark, cornersOf(mark)];
  if (corners) return line(corners);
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

/** Makes the mark the context's path. Points and lines are many, and this spares writing and parsing them. */
export function trace(context: CanvasRenderingContext2D, mark: Line | Marker): void {
  context.beginPath();
  const corners = mark.kind === "line" ? mark : cornersOf(mark);
  if (corners) follow(context, corners);
  else if (mark.kind === "marker") context.arc(mark.x, mark.y, Math.abs(mark.radius), -Math.PI, Math.PI);
}

const paths = new WeakMap<Outlined, Path2D>();

export function pathOf(mark: Outlined): Path2D {
  const path = paths.get(mark) ?? new Path2D(outline(mark));
  paths.set(mark, path);
  return path;
}
