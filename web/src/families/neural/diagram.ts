/** The network: each unit's response over the plane, and edges by sign and size. */

import { legend } from "../../figures/legend";
import { type Box, type Mark, type Stage, textWidth } from "../../figures/marks";
import { fitApart } from "../../figures/names";
import { gridImage } from "../../figures/surface";
import { classColor, signColor } from "../../figures/theme";
import type { NetworkLayer, NetworkPicture } from "../../generated/messages";
import { brief } from "../../words";
import { captions, FOOT, HEAD, SMALL } from "./captions";
import { numberOf, unitName, unitTag, type Weight, weightName, weightOf, weightTag } from "./tags";

interface DiagramOptions {
  edges: "weights" | "gradients";
  /** The tag whose paths to the outputs are lit. */
  traced: string | null;
  editable: boolean;
}

const NUMBER_WIDTH = 58;
const MOST_NUMBERED = 12;

/** Some layer is too wide to be drawn whole. */
export const isPaged = (layers: NetworkLayer[]) => layers.some(({ size, count }) => size > count);

/** A box for each unit drawn, layer by layer. */
function layout(stage: Stage, layers: NetworkLayer[]): Box[][] {
  const margin = (layer: NetworkLayer | undefined, share: number) => {
    const widths = layer?.labels.map((label) => textWidth(stage.words.tell(label), SMALL)) ?? [];
    return Math.min(stage.width * share, Math.max(14, ...widths)) + 8;
  };
  const [left, right] = [margin(layers[0], 0.26), margin(layers.at(-1), 0.2)];
  const paged = isPaged(layers);
  const [width, height] = [stage.width - left - right, stage.height - HEAD - FOOT - (paged ? 18 : 0)];
  const most = Math.max(...layers.map(({ count }) => count));
  const side = Math.max(8, Math.min(52, (height / most) * 0.84, (width / layers.length) * 0.55));
  // While a row is being followed, units widen to show its numbers, if there is room.
  const numbered =
    layers.some(({ values }) => values.length > 0) && width / layers.length >= NUMBER_WIDTH + 20;
  const across = numbered ? NUMBER_WIDTH : side;
  return layers.map(({ count }, n) => {
    const pitch = Math.min(height / count, side * 2.3);
    const x = left + (n * (width - across)) / (layers.length - 1);
    const top = HEAD + (height - pitch * (count - 1) - side) / 2;
    return Array.from({ length: count }, (_, at) => ({
      x,
      y: top + at * pitch,
      width: across,
      height: side,
    }));
  });
}

function isOnPath(edge: Weight, traced: Weight): boolean {
  if (edge.layer === traced.layer) return edge.unit === traced.unit && edge.source === traced.source;
  return edge.layer > traced.layer + 1 || (edge.layer === traced.layer + 1 && edge.source === traced.unit);
}

function edgeMarks(stage: Stage, layers: NetworkLayer[], boxes: Box[][], options: DiagramOptions) {
  const { theme, words } = stage;
  const traced = weightOf(options.traced);
  const all = layers.flatMap((layer) => Array.from(layer[options.edges], Math.abs));
  // Weights keep their scale until they outgrow it. Gradients differ too much for that.
  const largest = Math.max(options.edges === "weights" ? 2 : Number.MIN_VALUE, ...all);
  const numbered = all.length - layers.slice(1).reduce((sum, { count }) => sum + count, 0) <= MOST_NUMBERED;
  const [lines, over]: [Mark[], Mark[]] = [[], []];
  const describe = (weight: Weight) => {
    const [value = 0, gradient = 0] = [
      numberOf(layers, weight, "weights"),
      numberOf(layers, weight, "gradients"),
    ];
    const hint = words.t("neural.hint.weight", {
      name: weightName(layers, weight),
      value: brief(value, 4),
      gradient: brief(gradient),
    });
    const shown = options.edges === "weights" ? value : gradient;
    return { shown, share: Math.abs(shown) / largest, common: { tag: weightTag(weight), hint } };
  };
  const number = { kind: "text", size: SMALL, fill: theme.ink, halo: theme.paper, align: "center" } as const;

  layers.forEach((layer, n) => {
    const before = layers[n - 1];
    if (!before) return;
    boxes[n]?.forEach((to, place) => {
      const unit = layer.first + place;
      boxes[n - 1]?.forEach((from, at) => {
        const weight = { layer: n, unit, source: before.first + at };
        const { shown, share, common } = describe(weight);
        const [x0, y0, x1, y1] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
        const onPath = traced && isOnPath(weight, traced);
        lines.push({
          ...common,
          kind: "line",
          points: [x0, y0, x1, y1],
          stroke: shown === 0 ? theme.muted : signColor(theme, shown),
          strokeWidth: (onPath ? 1.5 : 0.6) + 4 * share,
          opacity: traced ? (onPath ? 1 : 0.2) : 0.3 + 0.65 * Math.sqrt(share),
        });
        // Numbers sit near whichever end has the edges further apart, where they do not cross.
        const along =
          layer.count === 1 ? 0.35 : before.count === 1 || before.count < layer.count ? 0.72 : 0.76;
        if (numbered && x1 - x0 > 70)
          over.push({
            ...number,
            ...common,
            text: brief(shown),
            x: x0 + (x1 - x0) * along,
            y: y0 + (y1 - y0) * along,
          });
      });
      const { shown, share, common } = describe({ layer: n, unit, source: before.size });
      const fill = shown === 0 ? theme.muted : signColor(theme, shown);
      const corner = { x: to.x, y: to.y + to.height };
      over.push({
        ...common,
        ...corner,
        kind: "marker",
        radius: 2.5 + 3 * Math.sqrt(share),
        fill,
        stroke: theme.paper,
      });
    });
  });
  return { lines, over, largest };
}

function response(
  { theme }: Stage,
  picture: NetworkPicture,
  layer: NetworkLayer,
  place: number,
  box: Box,
): Mark[] {
  const cells = layer.responses.length / layer.count;
  if (!cells) return [];
  const [width, start] = [picture.response_width, place * cells];
  const value = (cell: number) => layer.responses[start + cell] as number;
  if (cells === width) {
    const points = Array.from({ length: width }, (_, cell) => [
      box.x + (box.width * cell) / (width - 1),
      box.y + box.height * (0.5 - 0.42 * value(cell)),
    ]);
    return [{ kind: "line", points: points.flat(), stroke: theme.ink, strokeWidth: 1.5 }];
  }
  const ownClass = layer.size > 1 ? layer.classes[place] : undefined;
  const image = gridImage(width, cells / width, (cell) =>
    ownClass === undefined
      ? [signColor(theme, value(cell)), 0.9 * Math.abs(value(cell))]
      : [classColor(theme, ownClass), 0.45 * (1 + value(cell))],
  );
  return [{ kind: "raster", ...box, image, smooth: true }];
}

function unitMarks(stage: Stage, picture: NetworkPicture, n: number, boxes: Box[]): Mark[] {
  const { theme, words } = stage;
  const layer = picture.layers[n] as NetworkLayer;
  const text = { kind: "text", size: SMALL, fill: theme.ink } as const;
  const largest = Math.max(Number.MIN_VALUE, ...Array.from(layer.values, Math.abs));
  const { x = 0, width = 0 } = boxes[0] ?? {};
  const room = (n === 0 ? x : stage.width - x - width) - 7;
  const fit = fitApart(
    layer.labels.map((label) => words.tell(label)),
    room,
    SMALL,
  );
  return boxes.flatMap((box, place) => {
    const unit = layer.first + place;
    const [label, value, dead] = [layer.labels[place], layer.values[place], layer.dead.includes(unit)];
    const [tag, middle, right, bottom] = [
      unitTag(n, unit),
      box.y + box.height / 2,
      box.x + box.width,
      box.y + box.height,
    ];
    const name = label ? words.tell(label) : "";
    const numbered = value !== undefined && box.width === NUMBER_WIDTH;
    const hint = [unitName(n, unit), name, dead ? words.t("neural.hint.dead") : ""]
      .filter(Boolean)
      .join(": ");
    const marks: Mark[] = [
      { kind: "rect", ...box, fill: theme.paper, tag, hint },
      ...(numbered
        ? [
            {
              kind: "rect",
              ...box,
              fill: signColor(theme, value),
              opacity: (0.5 * Math.abs(value)) / largest,
            } as const,
          ]
        : response(stage, picture, layer, place, box)),
      { kind: "rect", ...box, stroke: dead ? theme.danger : theme.muted, tag, hint },
    ];
    if (dead && !numbered) {
      const points = [box.x, box.y, right, bottom, Number.NaN, Number.NaN, box.x, bottom, right, box.y];
      marks.push({ kind: "line", points, stroke: theme.danger, strokeWidth: 1.5 });
    }
    if (label && n === 0) marks.push({ ...text, text: fit(name), x: box.x - 5, y: middle, align: "end" });
    else if (label) marks.push({ ...text, text: fit(name), x: right + 5, y: middle });
    if (numbered) {
      const fits = [3, 2]
        .map((digits) => brief(value, digits))
        .find((shown) => textWidth(shown, SMALL) < box.width - 2);
      marks.push({
        ...text,
        text: fits ?? brief(value, 1),
        x: box.x + box.width / 2,
        y: middle,
        align: "center",
      });
    }
    return marks;
  });
}

export function diagram(stage: Stage, picture: NetworkPicture, options: DiagramOptions): Mark[] {
  const { theme, words } = stage;
  const { layers, phase } = picture;
  const boxes = layout(stage, layers);
  const { lines, over, largest } = edgeMarks(stage, layers, boxes, options);
  const dead = layers.reduce((sum, layer) => sum + layer.dead.length, 0);
  const swatch = (value: number) =>
    ({ kind: "line", stroke: signColor(theme, value), strokeWidth: 4.6 }) as const;
  const entries = [
    { label: `+${brief(largest, 2)}`, swatch: swatch(1) },
    { label: brief(-largest, 2), swatch: swatch(-1) },
    { label: words.t("neural.bias"), swatch: { kind: "marker", radius: 4, fill: theme.muted } as const },
  ];
  if (dead)
    entries.push({
      label: words.t("neural.dead_count", { count: dead }),
      swatch: { kind: "marker", radius: 4, fill: theme.danger },
    });
  const numbers =
    boxes[0]?.[0]?.width === NUMBER_WIDTH
      ? words.t(`neural.values.${["forward", "loss"].includes(phase) ? "a" : "delta"}`)
      : "";
  if (numbers) entries.push({ label: numbers, swatch: { kind: "marker", radius: 4, fill: theme.ink } });
  return [
    ...lines,
    ...layers.flatMap((_, n) => unitMarks(stage, picture, n, boxes[n] ?? [])),
    ...over,
    ...layers.flatMap((_, n) => captions(stage, layers, n, boxes, options.editable)),
    ...legend(stage, entries, { x: 0, y: stage.height - FOOT, lines: 1 }).marks,
  ];
}
