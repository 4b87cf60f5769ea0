/** The diagram's units: each one's response over the plane, its name, and its number for the followed row. */

import { type Box, type Mark, type Stage, textWidth } from "../../figures/marks";
import { fitApart } from "../../figures/names";
import { gridImage } from "../../figures/surface";
import { classColor, signColor } from "../../figures/theme";
import type { NetworkPicture } from "../../generated/messages";
import { brief } from "../../words";
import type { Layout } from "./layout";
import { carriedIn } from "./signals";
import { unitName, unitTag } from "./tags";

/** A unit this tall has room for its number on top of its picture. */
const TALL = 50;

function response({ theme }: Stage, picture: NetworkPicture, n: number, place: number, box: Box): Mark[] {
  const layer = picture.layers[n];
  const cells = layer.responses.length / layer.count;
  if (!cells) return [];
  const width = picture.response_width;
  const value = (cell: number) => layer.responses[place * cells + cell];
  if (cells === width) {
    const points = Array.from({ length: width }, (_, cell) => [
      box.x + (box.width * cell) / (width - 1),
      box.y + box.height * (0.5 - 0.42 * value(cell)),
    ]);
    return [{ kind: "line", points: points.flat(), stroke: theme.ink, strokeWidth: 1.5 }];
  }
  // Only an output stands for a class. A lone one stands for both of two, or for a target's high and low.
  const high = layer.classes[place] ?? 1;
  const paintOf = (level: number): [string, number] => {
    if (n < picture.layers.length - 1) return [signColor(theme, level), 0.55 * Math.abs(level)];
    if (layer.size > 1 && layer.classes.length > 0) return [classColor(theme, high), 0.45 * (1 + level)];
    return [classColor(theme, level < 0 ? Number(high === 0) : high), 0.8 * Math.abs(level)];
  };
  const image = gridImage(width, cells / width, (cell) => paintOf(value(cell)));
  return [{ kind: "raster", ...box, image, smooth: true }];
}

/** As much of "δ = 0.0123" as there is room for in every unit of the layer. */
function numberTexts(symbol: string, values: number[], room: number, size: number): string[] {
  const fits = (text: string) => textWidth(text, size) < room;
  const named = values.map((value) => `${symbol} = ${brief(value)}`);
  if (named.every(fits)) return named;
  return values.map((value) => [brief(value), brief(value, 2)].find(fits) ?? brief(value, 1));
}

/** A layer's numbers are shown only once the signal has `reached` it. */
export function unitMarks(
  stage: Stage,
  picture: NetworkPicture,
  n: number,
  { boxes, size, numbered }: Layout,
  reached: boolean,
): Mark[] {
  const { theme, words } = stage;
  const layer = picture.layers[n];
  const text = { kind: "text", size, fill: theme.ink } as const;
  const carried = carriedIn(picture);
  const values = carried ? Array.from(layer[carried]) : [];
  const largest = Math.max(Number.MIN_VALUE, ...values.map(Math.abs));
  const { x, width } = boxes[n][0];
  const names = layer.labels.map((label) => words.tell(label));
  const fit = fitApart(names, (n === 0 ? x : stage.width - x - width) - 7, size);
  const symbol = carried === "delta" ? "δ" : n === 0 ? "x" : "a";
  const numbers = numberTexts(symbol, values, width - 3, size);
  return boxes[n].flatMap((box, place) => {
    const unit = layer.first + place;
    const [name, value, dead] = [names[place], values[place], layer.dead.includes(unit)];
    const [middle, right, bottom] = [box.y + box.height / 2, box.x + box.width, box.y + box.height];
    const shown = numbered && reached && value !== undefined;
    const title = unitName(n, unit) + (value === undefined ? "" : `, ${symbol} = ${brief(value)}`);
    const hint = [title, name, dead && words.t("neural.hint.dead")].filter(Boolean).join(": ");
    const frame = { kind: "rect", ...box, radius: 2, tag: unitTag(n, unit), hint } as const;
    const pictured = !shown || (box.height >= TALL && layer.responses.length > 0);
    const marks: Mark[] = [{ kind: "rect", ...box, fill: theme.paper }];
    if (pictured) marks.push(...response(stage, picture, n, place, box));
    else {
      const opacity = (0.28 * Math.abs(value)) / largest;
      marks.push({ kind: "rect", ...box, fill: signColor(theme, value), opacity });
    }
    if (dead && !shown) {
      const points = [box.x, box.y, right, bottom, Number.NaN, Number.NaN, box.x, bottom, right, box.y];
      marks.push({ kind: "line", points, stroke: theme.danger, strokeWidth: 1.5 });
    }
    if (shown && pictured) {
      const band = { ...box, y: middle - size * 0.8, height: size * 1.6 };
      marks.push({ kind: "rect", ...band, fill: theme.paper, opacity: 0.88 });
    }
    marks.push({ ...frame, stroke: dead ? theme.danger : theme.muted });
    if (name && n === 0) marks.push({ ...text, text: fit(name), x: box.x - 6, y: middle, align: "end" });
    else if (name) marks.push({ ...text, text: fit(name), x: right + 6, y: middle });
    if (shown)
      marks.push({ ...text, text: numbers[place], x: box.x + width / 2, y: middle, align: "center" });
    return marks;
  });
}
