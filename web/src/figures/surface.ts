/** A model's output over the plane: shaded regions with their borders, or a curve on a flat plane. */

import { rgb } from "d3-color";
import { contours } from "d3-contour";
import type { DataFacts, Surface } from "../generated/messages";
import type { Box, Line, Mark } from "./marks";
import type { PlotStage } from "./plot";
import { outcomeColors } from "./points";
import { classColor, type Theme } from "./theme";

/** The value at any index. Past either end the slope goes on, so a straight line does not bend at the edge. */
function continued(index: number, count: number, valueAt: (index: number) => number): number {
  const last = Math.max(0, Math.min(count - 1, index));
  if (index === last || count === 1) return valueAt(last);
  return valueAt(last) + Math.abs(index - last) * (valueAt(last) - valueAt(last - Math.sign(index - last)));
}

/** A picture asks for its lines both to draw them and to name them. */
const traced = new WeakMap<ArrayLike<number>, Map<number, number[][][]>>();

/** The rings of a level, in cells of the padded grid. */
function ringsOf(values: ArrayLike<number>, width: number, level: number): number[][][] {
  const known = traced.get(values)?.get(level);
  if (known) return known;
  const height = values.length / width;
  // Two cells of padding carry each line past the edge, and d3's closing of it out of sight.
  const beyond = (row: number, column: number) =>
    continued(row, height, (line) => continued(column, width, (at) => values[line * width + at]));
  const padded: number[] = [];
  for (let row = -2; row < height + 2; row++)
    for (let column = -2; column < width + 2; column++) {
      const inside = row >= 0 && row < height && column >= 0 && column < width;
      padded.push(inside ? values[row * width + column] : beyond(row, column));
    }
  const rings = contours()
    .size([width + 4, height + 4])
    .contour(padded, level)
    .coordinates.flat();
  traced.set(values, (traced.get(values) ?? new Map()).set(level, rings));
  return rings;
}

/** The level line of a grid of values (bottom row first) that fills the box. The values must not change. */
export function contourPoints(
  values: ArrayLike<number>,
  width: number,
  level: number,
  box: Box,
): Line["points"] {
  const height = values.length / width;
  const points: number[] = [];
  for (const ring of ringsOf(values, width, level)) {
    for (const [column, row] of ring) {
      points.push(box.x + ((column - 2) / width) * box.width, box.y + (1 - (row - 2) / height) * box.height);
    }
    points.push(Number.NaN, Number.NaN);
  }
  return points;
}

/** An image of a grid (bottom row first), given each cell's colour and opacity. */
export function gridImage(
  width: number,
  height: number,
  paintOf: (cell: number) => [string, number],
): ImageData {
  const image = new ImageData(width, height);
  const parsed = new Map<string, ReturnType<typeof rgb>>();
  const { data } = image;
  let [last, channels] = ["", rgb("")];
  for (let cell = 0; cell < width * height; cell++) {
    const [color, opacity] = paintOf(cell);
    if (color !== last) {
      channels = parsed.get(color) ?? rgb(color);
      parsed.set(color, channels);
      last = color;
    }
    const at = 4 * ((height - 1 - Math.floor(cell / width)) * width + (cell % width));
    data[at] = channels.r;
    data[at + 1] = channels.g;
    data[at + 2] = channels.b;
    data[at + 3] = 255 * opacity;
  }
  return image;
}

/** For each cell, the layer that leads, and how far each layer is ahead of the best of the others. */
interface Standings {
  leader: Uint8Array;
  leads: Float32Array[];
}

function standings({ width, height, classes, values }: Surface): Standings {
  const cells = width * height;
  const leader = new Uint8Array(cells);
  const leads = classes.map(() => new Float32Array(cells));
  for (let cell = 0; cell < cells; cell++) {
    let best = -1;
    let second = 0;
    for (let layer = 0; layer < classes.length; layer++) {
      const value = values[layer * cells + cell] as number;
      second = Math.max(second, Math.min(value, best));
      if (value > best) leader[cell] = layer;
      best = Math.max(best, value);
    }
    for (let layer = 0; layer < classes.length; layer++)
      leads[layer][cell] = values[layer * cells + cell] - (layer === leader[cell] ? second : best);
  }
  return { leader, leads };
}

/** The shading alone, for a surface of any size. */
function surfaceImage(
  theme: Theme,
  data: DataFacts,
  surface: Surface,
  { leader, leads }: Standings,
): ImageData {
  const { width, height, classes, values } = surface;
  if (classes.length === 0) {
    const colorOf = outcomeColors(theme, data);
    return gridImage(width, height, (cell) => [colorOf(values[cell] as number), 0.6]);
  }
  const colors = classes.map((index) => classColor(theme, index));
  return gridImage(width, height, (cell) => {
    const layer = leader[cell] as number;
    return [colors[layer], 0.04 + 0.26 * (leads[layer]?.[cell] as number)];
  });
}

/** The points of a flat plane's curve, from one value a cell. */
export function curvePoints(values: ArrayLike<number>, { box, y }: Pick<PlotStage, "box" | "y">): number[] {
  return Array.from(values).flatMap((value, cell) => [
    box.x + ((cell + 0.5) / values.length) * box.width,
    y(value),
  ]);
}

export function surfaceMarks(surface: Surface, stage: PlotStage, { borders = true } = {}): Mark[] {
  const { theme, data, box } = stage;
  if (surface.height === 1 && surface.classes.length === 0) {
    return [
      {
        kind: "line",
        points: curvePoints(surface.values, stage),
        stroke: theme.ink,
        strokeWidth: 2.5,
      },
    ];
  }
  const { leader, leads } = standings(surface);
  const image = surfaceImage(theme, data, surface, { leader, leads });
  const shading: Mark = { kind: "raster", ...box, image, smooth: true };
  stage.labels.classAt = ({ x, y }) => {
    const column = Math.floor(((x - box.x) / box.width) * surface.width);
    const row = Math.floor((1 - (y - box.y) / box.height) * surface.height);
    return surface.classes[leader[row * surface.width + column]];
  };
  if (!borders) return [shading];
  // The last class's border is made of the others'.
  const lines = leads.slice(0, -1).map(
    (lead): Mark => ({
      kind: "line",
      points: contourPoints(lead, surface.width, 0, box),
      stroke: theme.ink,
      strokeWidth: 1.4,
    }),
  );
  stage.labels.avoid(lines);
  return [shading, ...lines];
}
