/** The data's picture: axes, points and their names, with the model's marks under and over the points. */

import { max, sum } from "d3-array";
import type { Axis, DataFacts, Fidelity, Plot } from "../generated/messages";
import { brief } from "../words";
import { type Axes, axes } from "./axes";
import { classLabels, homesOf } from "./classes";
import { Labels } from "./labels";
import { classEntries, columnHeight, entryWidth, type LegendEntry, legend } from "./legend";
import type { Box, Group, Mark, Stage } from "./marks";
import { isCrowd, outcomeColors, pointMarks, pointRadius, rowOf } from "./points";
import { agreeingRows, asDrawn, isSliced, mistakeEntry, mistakeMarks } from "./slice";

export interface PlotStage extends Stage, Omit<Axes, "marks"> {
  data: DataFacts;
  /** With its rows where they are drawn. */
  plot: Plot;
  /** Places words clear of the points and of each other. The classes are named after `under`, before `over`. */
  labels: Labels;
  /** Whether the model's regions are drawn. */
  regions: boolean;
  /** The tags that are lit. */
  lit: ReadonlySet<string>;
  /** If given, the other rows fade. */
  litRows?: ReadonlySet<number> | null;
  /** While a step plays out: how far it has come, and the family's picture of the step before. */
  motion?: { share: number; before: unknown };
}

export interface Layers extends Pick<PlotStage, "motion"> {
  regions?: boolean;
  fidelity?: Fidelity;
  under?: (stage: PlotStage) => Mark[];
  over?: (stage: PlotStage) => Mark[];
  legend?: LegendEntry[];
  lit?: ReadonlySet<string>;
  litRows?: ReadonlySet<number> | null;
}

/** The legend leaves the corner to the buttons that save the figure, unless the figure is narrow. */
const [TOOLS_WIDTH, NARROW] = [70, 420];
/** The room that a legend of the classes usually needs as a column, and as rows. */
const LEGEND_WIDTH = 128;
const LEGEND_HEIGHT = 38;
/** Under the plot, one line is kept for notes, which come and go. */
const NOTE_HEIGHT = 19;
/** Where angles mean nothing, a plot is stretched as far as this aspect to fill a tall pane. */
const TALLEST = 0.85;

/** With one feature the classes are named on the upright axis. */
const needsLegend = (data: DataFacts, plot: Plot) => !plot.flat && homesOf(data, plot) === null;

function dataEntries(stage: Stage, data: DataFacts, plot: Plot): LegendEntry[] {
  const { theme, words } = stage;
  const entries: LegendEntry[] = needsLegend(data, plot) ? classEntries(stage, data.classes) : [];
  if (entries.length > 0 || (data.task === "regression" && !plot.flat))
    entries.unshift({ label: words.name(data.target) });
  if (data.task === "regression" && !plot.flat) {
    const [low, high] = data.color_range;
    const [least, most] = data.outcome_range;
    const beyond = (value: number) =>
      value === high && most > high ? "≥ " : value === low && least < low ? "≤ " : "";
    for (const value of new Set([high, (low + high) / 2, low])) {
      entries.push({
        label: beyond(value) + brief(value),
        swatch: { kind: "rect", fill: outcomeColors(theme, data)(value) },
      });
    }
  }
  if (data.counts[1] + data.counts[2] > 0 && !isCrowd(plot.xs)) {
    entries.push({
      label: words.t("plot.hollow"),
      swatch: { kind: "marker", radius: 3.5, stroke: theme.muted, strokeWidth: 1.5 },
    });
  }
  return entries;
}

/**
 * The plot over its line of notes. A legend of the classes goes beside or under it: whichever leaves the larger
 * plot. Entries come and go while points are drawn, so that choice goes by a usual legend and the plot stays put.
 */
export function plotLayout(stage: Stage, data: DataFacts, plot: Plot, layers: Layers = {}): Axes {
  const { words, width, height } = stage;
  const mistakes = layers.fidelity && isSliced(plot) ? [mistakeEntry(stage, plot, layers.fidelity)] : [];
  const entries = [...dataEntries(stage, data, plot), ...mistakes, ...(layers.legend ?? [])];
  const otherTitles = data.columns.map(words.name);
  const [across, up] = [plot.x, plot.y].map((axis: Axis) => ({
    ...axis,
    title: words.name(axis.name),
    otherTitles,
    names: axis.names?.map(words.name),
    whole: axis.stripes.length > 0 && axis.stripes.every(Number.isInteger),
  }));
  const within = (area: Box) => {
    const at = (aspect: number | null) => axes(stage, across, up, { area, aspect, grid: false });
    if (!plot.aspect || plot.true_shape) return at(plot.aspect);
    const { box } = at(null);
    return at(Math.min(plot.aspect, Math.max(TALLEST, box.width / box.height)));
  };

  const usualSize = (beside: number, under: number) => {
    const { box } = within({ x: 0, y: 0, width: width - beside, height: height - under });
    return Math.min(box.width, box.height); // a long, low plot is no use, whatever its area
  };
  const long = needsLegend(data, plot) && data.classes.length > 3;
  if (long && usualSize(LEGEND_WIDTH, 0) > usualSize(0, LEGEND_HEIGHT) && columnHeight(entries) < height) {
    const side = Math.max(LEGEND_WIDTH, Math.min(170, (max(entries, entryWidth) ?? 0) - 16));
    const frame = within({ x: 0, y: 0, width: width - side, height });
    const place = {
      x: frame.box.x + frame.box.width + 8,
      y: Math.min(frame.box.y - 4, height - columnHeight(entries)),
      width: side + 5,
      column: true,
    };
    return { ...frame, marks: [...frame.marks, ...legend(stage, entries, place).marks] };
  }
  const room = width > NARROW ? width - TOOLS_WIDTH : width;
  const rows = { lines: 4, width: room - 12 };
  const area = {
    x: 0,
    y: 0,
    width,
    height: height - Math.max(NOTE_HEIGHT, legend(stage, entries, rows).height),
  };
  const frame = within(area);
  const x = Math.max(8, Math.min(frame.box.x - 4, room - sum(entries, entryWidth)));
  const key = legend(stage, entries, { ...rows, x, y: frame.box.y + frame.box.height + 40 });
  return { ...frame, marks: [...frame.marks, ...key.marks] };
}

const cleared = new WeakMap<Group, Labels>();

/** Labels that keep clear of the points, which are gone through only when they have changed. */
function labelsAmong(points: Group, stage: Omit<PlotStage, "labels">): Labels {
  const { theme, box, data, plot, x, y } = stage;
  let clear = cleared.get(points);
  if (!clear) {
    clear = new Labels(theme, box);
    const radius = pointRadius(data) + 1.5;
    for (const [row, role] of data.roles.entries())
      if (role) clear.avoidPoint({ x: x(plot.xs[row]), y: y(plot.ys[row]) }, radius);
    cleared.set(points, clear);
  }
  return new Labels(theme, box, clear);
}

export function plotMarks(stage: Stage, data: DataFacts, exact: Plot, layers: Layers = {}): Mark[] {
  const { marks, ...frame } = plotLayout(stage, data, exact, layers);
  const { regions = true, lit = new Set<string>() } = layers;
  const plot = asDrawn(exact, regions ? layers.fidelity?.pinned : []);
  const fidelity = isSliced(plot) ? layers.fidelity : undefined;
  // Over a slice that was asked for though it misleads, only the rows that it is true of stand out.
  const litRows =
    layers.litRows ?? (regions && fidelity?.faithful === false ? agreeingRows(plot, fidelity) : null);
  const bare = { ...stage, ...frame, data, plot, regions, lit, litRows, motion: layers.motion };
  const plain = plot.flat && data.task === "regression";
  const dark = isCrowd(plot.xs) ? fidelity?.mistakes : undefined;
  const points = pointMarks(stage, data, { ...frame, xs: plot.xs, ys: plot.ys, lit: litRows, plain, dark });
  const inner: PlotStage = { ...bare, labels: labelsAmong(points[0], bare) };
  const homes = plot.flat ? null : homesOf(data, exact);
  // A row in a crowd has no marker of its own to be ringed.
  const crowded = isCrowd(plot.xs) ? [...lit] : [];
  const ringed = crowded.flatMap((tag): Mark[] => {
    const row = rowOf(tag) ?? -1;
    const place = { x: frame.x(plot.xs[row] ?? Number.NaN), y: frame.y(plot.ys[row] ?? Number.NaN) };
    return Number.isFinite(place.x + place.y) ? [{ kind: "marker", ...place, radius: 2, tag }] : [];
  });
  const content = [
    ...((regions && layers.under?.(inner)) || []),
    ...points,
    ...(fidelity ? mistakeMarks(fidelity, inner) : []),
    ...ringed,
    ...(homes ? classLabels(homes, inner) : []),
    ...(layers.over?.(inner) ?? []),
  ];
  return [{ kind: "group", clip: frame.box, marks: content }, ...marks];
}
