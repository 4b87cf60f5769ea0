/** Direct labels: words beside the thing that they name, clear of points, lines and each other. */

import { range } from "d3-array";
import { interpolateRgb } from "d3-interpolate";
import { type Box, type Mark, type Point, TEXT_SIZE, type Text, textWidth } from "./marks";
import type { Theme } from "./theme";

/** What is taken is kept as a grid of cells of this many pixels. */
const CELL = 3;
/** Between a label and what it names. */
const GAP = 5;
/** Between the places that are tried along a line. */
const STRIDE = 8;
/** To cover words is worse than to cover this many points. */
const WORDS_WEIGH = 50;
/** The directions in which a label is tried, best first. */
const AROUND = [0, 4, -2, 2, -1, 1, -3, 3].map((eighth) => (eighth * Math.PI) / 4);
const EITHER_SIDE = [-Math.PI / 2, Math.PI / 2];

export interface Label extends Omit<Text, "kind" | "x" | "y" | "align" | "turn" | "fill"> {
  fill?: string;
  /** With no clear place it takes the least covered one, rather than be left out. */
  insists?: boolean;
}

/** A mark's colour, deep enough to be read as letters. */
export function legible(theme: Theme, color: string): string {
  return interpolateRgb(color, theme.ink)(theme.dark ? 0.1 : 0.3);
}

/** Places about `stride` apart on a line given as x0, y0, x1, y1, …, each with the way that it runs there. */
export function placesAlong(points: ArrayLike<number>, stride: number): (Point & { angle: number })[] {
  const places = [];
  let ahead = 0;
  for (let at = 0; at + 3 < points.length; at += 2) {
    const [x, y] = [points[at], points[at + 1]];
    const [across, down] = [points[at + 2] - x, points[at + 3] - y];
    const length = Math.sqrt(across * across + down * down);
    if (!(length > 0 && length < 1e5)) continue;
    for (; ahead <= length; ahead += stride) {
      const share = ahead / length;
      places.push({ x: x + across * share, y: y + down * share, angle: Math.atan2(down, across) });
    }
    ahead -= length;
  }
  return places;
}

type Size = Pick<Box, "width" | "height">;

function sizeOf({ text, size = TEXT_SIZE, bold }: Label): Size {
  return { width: textWidth(text, size, bold) + 4, height: size + 3 };
}

/** Places labels inside a box, first come first served. Each method gives one mark, or none for want of room. */
export class Labels {
  private readonly columns: number;
  private readonly rows: number;
  private readonly taken: Uint16Array;
  /** Whoever shades the model's regions says here whose each place is, so that no name stands in another's. */
  classAt: (place: Point) => number | undefined = () => undefined;

  /** It starts with all that `from` avoids, which has the same box. */
  constructor(
    private readonly theme: Theme,
    readonly box: Box,
    from?: Labels,
  ) {
    [this.columns, this.rows] = [Math.ceil(box.width / CELL), Math.ceil(box.height / CELL)];
    this.taken = from?.taken.slice() ?? new Uint16Array(this.columns * this.rows);
  }

  /** Later labels keep clear of these markers, lines, rectangles and texts. Paths and images are passed over. */
  avoid(marks: Mark[]): this {
    for (const mark of marks) {
      if (mark.kind === "group") this.avoid(mark.marks);
      else if (mark.kind === "marker") this.avoidPoint(mark, mark.radius + 1);
      else if (mark.kind === "line")
        for (const place of placesAlong(mark.points, CELL)) this.avoidPoint(place, 1);
      else if (mark.kind === "rect") this.take(mark, WORDS_WEIGH);
      else if (mark.kind === "text") {
        const size = sizeOf(mark);
        const x = mark.x - size.width * { start: 0, center: 0.5, end: 1 }[mark.align ?? "start"];
        this.take({ x, y: mark.y - size.height / 2, ...size }, WORDS_WEIGH);
      }
    }
    return this;
  }

  avoidPoint({ x, y }: Point, radius: number): void {
    this.take({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, 1);
  }

  /** Centred on the first of these places that is clear and `allowed`. */
  at(label: Label, centres: Iterable<Point>, allowed = (_: Point) => true): Text[] {
    const { width, height } = sizeOf(label);
    let [best, least]: [Point | undefined, number] = [undefined, label.insists ? Number.MAX_VALUE : 1];
    for (const { x, y } of centres) {
      const covered = this.covered({ x: x - width / 2, y: y - height / 2, width, height }, least);
      if (covered < least && allowed({ x, y })) [best, least] = [{ x, y }, covered];
      if (least === 0) break;
    }
    if (!best) return [];
    const { insists: _, ...text } = label;
    const { ink, paper } = this.theme;
    const mark: Text = { kind: "text", fill: ink, halo: paper, ...text, ...best, align: "center" };
    this.avoid([mark]);
    return [mark];
  }

  /** Beside a thing of this radius, or beside the first of several that has room. */
  beside(label: Label, things: Point | Point[], radius = 0): Text[] {
    return this.at(label, offsides(sizeOf(label), Array.isArray(things) ? things : [things], AROUND, radius));
  }

  /** On either side of a line, as near as can be to the end of it that is in the box. */
  along(label: Label, points: ArrayLike<number>): Text[] {
    return this.at(label, offsides(sizeOf(label), placesAlong(points, STRIDE).reverse(), EITHER_SIDE, 0));
  }

  isOnWords({ x, y }: Point): boolean {
    const [column, , row] = this.cellsOf({ x, y, width: 0, height: 0 });
    return this.taken[row * this.columns + column] === WORDS_WEIGH;
  }

  /** The cells under a box, as ranges of columns and of rows. */
  private cellsOf({ x, y, width, height }: Box): [number, number, number, number] {
    const cell = (offset: number, count: number) => Math.max(0, Math.min(count, offset));
    const [left, top] = [(x - this.box.x) / CELL, (y - this.box.y) / CELL];
    return [
      cell(Math.floor(left), this.columns),
      cell(Math.ceil(left + width / CELL), this.columns),
      cell(Math.floor(top), this.rows),
      cell(Math.ceil(top + height / CELL), this.rows),
    ];
  }

  private take(box: Box, weight: number): void {
    const [left, right, top, foot] = this.cellsOf(box);
    for (let row = top; row < foot; row++)
      for (let at = row * this.columns + left; at < row * this.columns + right; at++)
        this.taken[at] = Math.max(this.taken[at], weight);
  }

  /** How much a box would cover. The count stops once it is `enough`. */
  private covered(box: Box, enough: number): number {
    const [x, y] = [box.x - this.box.x, box.y - this.box.y];
    if (!(x >= 1 && y >= 1 && x + box.width < this.box.width && y + box.height < this.box.height))
      return Number.POSITIVE_INFINITY;
    const [left, right, top, foot] = this.cellsOf(box);
    let total = 0;
    for (let row = top; row < foot && total < enough; row++)
      for (let column = left; column < right; column++) total += this.taken[row * this.columns + column];
    return total;
  }
}

/** Centres for a label wholly beyond each place, at these turns from its angle. Most are never asked for. */
function* offsides(
  { width, height }: Size,
  places: (Point & { angle?: number })[],
  turns: number[],
  radius: number,
): Generator<Point> {
  for (const { x, y, angle = 0 } of places)
    for (const turn of turns) {
      const [across, down] = [Math.cos(angle + turn), Math.sin(angle + turn)];
      const reach = radius + GAP + (Math.abs(across) * width + Math.abs(down) * height) / 2;
      yield { x: x + reach * across, y: y + reach * down };
    }
}

/** Heights for a column of labels: each as near its wish as it can be, `pitch` apart and between the limits. */
export function stacked(wishes: number[], pitch: number, top: number, foot: number): number[] {
  const order = range(wishes.length).sort((a, b) => wishes[a] - wishes[b]);
  const heights = [...wishes];
  let limit = top - pitch;
  for (const at of order) heights[at] = limit = Math.max(heights[at], limit + pitch);
  limit = foot + pitch;
  for (const at of order.reverse()) heights[at] = limit = Math.min(heights[at], limit - pitch);
  return heights;
}
