/** The tree on the data's plot: its rectangles and cuts or, for one feature and a number, its staircase. */

import { type Box, contains, type Mark } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import { outcomeColors } from "../../figures/points";
import { classColor, tint } from "../../figures/theme";
import type { Regions, TreePicture } from "../../generated/messages";
import { eased } from "../../state/motion";

/** More leaves than this are drawn as one shape a colour, and cannot be pointed at. */
const MOST_TAGGED = 600;
const BREAK = [Number.NaN, Number.NaN];

export function boxOf({ box }: Regions, at: number, { x, y }: PlotStage): Box {
  const [left = 0, bottom = 0, right = 0, top = 0] = box.subarray(4 * at, 4 * at + 4);
  return {
    x: x(left),
    y: y(top),
    width: Math.max(0, x(right) - x(left)),
    height: Math.max(0, y(bottom) - y(top)),
  };
}

function cutOf(regions: Regions, at: number, stage: PlotStage): number[] {
  const { x, y, width, height } = boxOf(regions, at, stage);
  const [axis, cut] = [regions.cut_axis[at], regions.cut[at] as number];
  if (axis === 0) return [stage.x(cut), y, stage.x(cut), y + height, ...BREAK];
  return axis === 1 ? [x, stage.y(cut), x + width, stage.y(cut), ...BREAK] : [];
}

function shading(regions: Regions, leaves: number[], stage: PlotStage): Mark[] {
  const { theme, data } = stage;
  const ramp = outcomeColors(theme, data);
  const fillOf = (at: number) => {
    const prediction = regions.prediction[at] as number;
    if (data.task === "regression") return tint(theme, ramp(prediction), 0.6);
    const chance = 1 / data.classes.length;
    const lead = ((regions.purity[at] as number) - chance) / (1 - chance || 1);
    return tint(theme, classColor(theme, prediction), 0.07 + 0.21 * lead);
  };
  if (leaves.length <= MOST_TAGGED)
    return leaves.map((at) => ({
      kind: "rect",
      ...boxOf(regions, at, stage),
      fill: fillOf(at),
      tag: regions.id[at] < 0 ? undefined : `node:${regions.id[at]}`,
    }));
  const shapes = new Map<string, string>();
  for (const at of leaves) {
    const [{ x, y, width, height }, fill] = [boxOf(regions, at, stage), fillOf(at)];
    shapes.set(fill, `${shapes.get(fill) ?? ""}M${x} ${y}h${width}v${height}h${-width}Z`);
  }
  return [...shapes].map(([fill, d]) => ({ kind: "path", d, fill }));
}

function leavesOf(regions: Regions): number[] {
  return [...regions.id.keys()].filter((at) => regions.is_leaf[at]);
}

function isStaircase({ plot, data }: PlotStage): boolean {
  return plot.flat && data.task === "regression";
}

export function underPoints({ regions, node, path }: TreePicture, stage: PlotStage): Mark[] {
  if (!regions) return [];
  const { theme, lit } = stage;
  const [all, leaves] = [[...regions.id.keys()], leavesOf(regions)];
  // The step's cut draws itself, and then its two sides take their colours.
  const { share = 1, before } = stage.motion ?? {};
  const earlier = (before as TreePicture | undefined)?.regions;
  const made = all.filter((at) => !earlier || regions.id[at] !== node);
  const cuts: Mark = {
    kind: "line",
    points: leaves.length > 5 * MOST_TAGGED ? [] : made.flatMap((at) => cutOf(regions, at, stage)),
    stroke: isStaircase(stage) ? theme.rule : theme.ink,
    strokeWidth: leaves.length > 60 ? 0.5 : 1,
    opacity: isStaircase(stage) ? 1 : Math.min(0.65, Math.max(0.08, 80 / leaves.length)),
  };
  if (leaves.length <= MOST_TAGGED) {
    const boxes = leaves.map((at) => boxOf(regions, at, stage));
    stage.labels.avoid([cuts]).classAt = (place) =>
      regions.prediction[leaves[boxes.findIndex((box) => contains(box, place))]];
  }
  const opacity = 1 - eased(Math.max(0, (share - 0.5) / 0.5));
  const fading = earlier ? shading(earlier, leavesOf(earlier), stage) : [];
  const outlined = all.filter((at) => lit.has(`node:${regions.id[at]}`) || regions.id[at] === path.at(-1));
  return [
    ...(isStaircase(stage)
      ? []
      : [
          ...shading(regions, leaves, stage),
          ...fading.map((mark) => ({ ...mark, tag: undefined, opacity })),
        ]),
    cuts,
    ...outlined.map(
      (at): Mark => ({ kind: "rect", ...boxOf(regions, at, stage), stroke: theme.accent, strokeWidth: 1.5 }),
    ),
  ];
}

export function overPoints({ regions }: TreePicture, stage: PlotStage): Mark[] {
  if (!regions || !isStaircase(stage)) return [];
  const steps = leavesOf(regions).map((at) => ({
    ...boxOf(regions, at, stage),
    y: stage.y(regions.prediction[at] as number),
  }));
  const points = steps.sort((a, b) => a.x - b.x).flatMap(({ x, y, width }) => [x, y, x + width, y]);
  const stairs: Mark[] = [{ kind: "line", points, stroke: classColor(stage.theme, 4), strokeWidth: 2.5 }];
  stage.labels.avoid(stairs);
  return stairs;
}
