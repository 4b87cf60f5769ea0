/** A figure is a pure function from a stage to marks. Painters draw them, and the pointer finds them. */

import type { Words } from "../words";
import { FONT, type Theme } from "./theme";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** Pan and zoom: what a figure would put at (x, y) belongs at (k·x + view.x, k·y + view.y). */
export interface View extends Point {
  k: number;
}

export interface Stage {
  width: number;
  height: number;
  theme: Theme;
  words: Words;
  /** It is drawn for a file, which has no use for handles and notes on how to drag them. */
  saved?: boolean;
}

interface Common {
  /** Makes the mark pickable, and lights it when its tag is pointed at anywhere. */
  tag?: string;
  /** Shown beside the pointer, and read out when the keyboard reaches the mark. A function writes it only then. */
  hint?: string | (() => string);
  /** The CSS cursor over a mark that can be dragged. A finger takes hold of such a marker at once. */
  cursor?: string;
  opacity?: number;
}

interface Paint extends Common {
  fill?: string;
  stroke?: string;
  strokeWidth?: number;
  dash?: number[];
}

export type Shape = "circle" | "triangle" | "square" | "diamond" | "wedge" | "cross" | "star";

/** Points as x0, y0, x1, y1, …; a pair that is not finite breaks the line. */
export type Line = Paint & { kind: "line"; points: ArrayLike<number>; closed?: boolean };
export type Rect = Paint & Box & { kind: "rect"; radius?: number };
export type Marker = Paint & Point & { kind: "marker"; radius: number; shape?: Shape };
/** SVG path data. */
export type Path = Paint & { kind: "path"; d: string };
export type Outlined = Line | Rect | Marker | Path;

/** One line of text, centred vertically on y. */
export interface Text extends Common, Point {
  kind: "text";
  text: string;
  fill: string;
  size?: number;
  bold?: boolean;
  align?: "start" | "center" | "end";
  /** Degrees clockwise. */
  turn?: number;
  /** A colour to rim the letters with, so that they read over lines. */
  halo?: string;
}

export interface Raster extends Common, Box {
  kind: "raster";
  image: ImageData;
  smooth?: boolean;
  /** For an image of many things: the tag at a place. */
  tagAt?: (point: Point) => string | undefined;
}

export interface Group {
  kind: "group";
  clip: Box;
  marks: Mark[];
  /** The same object may come again in later frames, so its pixels are worth keeping. */
  still?: boolean;
}

export type Mark = Outlined | Text | Raster | Group;

export const TEXT_SIZE = 13;

export function fontOf({ size = TEXT_SIZE, bold = false }: { size?: number; bold?: boolean }): string {
  return `${bold ? 600 : 400} ${size}px ${FONT}`;
}

/** A context that is never shown, for measuring and hit-testing. */
export const scratch = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
const [plainWidths, boldWidths] = [new Map<string, number>(), new Map<string, number>()];

export function textWidth(text: string, size = TEXT_SIZE, bold = false): number {
  const widths = bold ? boldWidths : plainWidths;
  if (!widths.has(text)) {
    if (widths.size > 20_000) widths.clear();
    scratch.font = fontOf({ bold });
    widths.set(text, scratch.measureText(text).width);
  }
  return ((widths.get(text) ?? 0) * size) / TEXT_SIZE;
}

/** The text, cut short with an ellipsis if it is wider than there is room for. */
export function fitText(text: string, room: number, size = TEXT_SIZE, bold = false): string {
  const width = textWidth(text, size, bold);
  if (width <= room) return text;
  const characters = [...text];
  let kept = Math.floor((characters.length * room) / width);
  const shortened = () => `${characters.slice(0, Math.max(kept, 1)).join("")}…`;
  while (kept > 1 && textWidth(shortened(), size, bold) > room) kept--;
  return shortened();
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}
