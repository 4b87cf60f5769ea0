/** The tree as marks: boxes with a class bar or a histogram, labelled edges, and chips where there is no room. */

import { type Box, type Mark, type Stage, TEXT_SIZE, textWidth } from "../../figures/marks";
import { outcomeColors } from "../../figures/points";
import { classColor, tint } from "../../figures/theme";
import type { DataFacts } from "../../generated/messages";
import { BOX_HEIGHT, type Camera } from "./camera";
import { ASIDE, EDGE_SIZE, type Layout, PADDING, type TreeNode } from "./nodes";

export interface Emphasis {
  /** The node that the step is about. */
  node: number | null;
  path: ReadonlySet<number>;
  /** Nodes carry links, so that they light up with their regions and rows. */
  linked: boolean;
}

interface Placed extends Box {
  node: TreeNode;
  centre: number;
  boxed: boolean;
}

const CHIP_HEIGHT = 8;
const GHOST = 0.35;

/** Boxes go to the emphasised nodes and then to the heaviest, for as long as they fit between their neighbours. */
function placeLevel(level: TreeNode[], camera: Camera, { node: current, path }: Emphasis): Placed[] {
  const { size, tops, tall } = camera;
  const depth = level[0]?.depth ?? 0;
  const centres = level.map((node) => camera.x(node.x));
  const halves = level.map(() => 2);
  const room = (at: number, other: number) =>
    other in level
      ? Math.abs((centres[at] as number) - (centres[other] as number)) - (halves[other] as number)
      : Number.POSITIVE_INFINITY;
  const roomAt = (at: number) => Math.min(room(at, at - 1), room(at, at + 1)) - 1;
  const rank = ({ id, weight }: TreeNode) => (id === current || path.has(id) ? Number.MAX_VALUE : weight);
  const wanted = (at: number) => ((level[at] as TreeNode).width * size) / 2;
  const fitting = depth < tall ? [...level.keys()].filter((at) => roomAt(at) >= wanted(at)) : [];
  for (const at of fitting.sort((a, b) => rank(level[b] as TreeNode) - rank(level[a] as TreeNode)))
    if (roomAt(at) >= wanted(at)) halves[at] = wanted(at);
  const y = tops[depth] as number;
  const chip = Math.max(
    2,
    Math.min(CHIP_HEIGHT, 0.55 * ((tops[depth + 1] ?? 2 * y - (tops[depth - 1] ?? 0)) - y)),
  );
  return level.map((node, at) => {
    const [centre, boxed] = [centres[at] as number, (halves[at] as number) > 2];
    const width = boxed ? node.boxWidth * size : Math.max(2, Math.min(22, roomAt(at)));
    return { node, centre, boxed, x: centre - width / 2, y, width, height: boxed ? BOX_HEIGHT * size : chip };
  });
}

class Painter {
  private readonly colorOf: (prediction: number) => string;

  constructor(
    private readonly stage: Stage,
    private readonly data: DataFacts,
    private readonly size: number,
    private readonly emphasis: Emphasis,
  ) {
    const { theme } = stage;
    this.colorOf =
      data.task === "regression" ? outcomeColors(theme, data) : (index) => classColor(theme, index);
  }

  node(placed: Placed): Mark[] {
    const { node, x, y, width, height, boxed } = placed;
    const { theme } = this.stage;
    const color = this.colorOf(node.prediction);
    const current = node.id === this.emphasis.node;
    const link = this.emphasis.linked && node.look !== "cut off" ? `node:${node.id}` : undefined;
    const frame = { kind: "rect", x, y, width, height, link, hint: node.hint() } as const;
    const ring: Mark[] = current
      ? [
          {
            kind: "rect",
            x: x - 3,
            y: y - 3,
            width: width + 6,
            height: height + 6,
            radius: 7,
            fill: theme.wash,
            stroke: theme.accent,
            strokeWidth: 2,
          },
        ]
      : [];
    if (!boxed) {
      const fill = node.asks ? theme.muted : color;
      const bar = node.asks && width >= 10 && this.data.task !== "regression" ? this.bar(node, placed) : [];
      return [...ring, { ...frame, fill, radius: node.asks ? 0 : 3 }, ...bar];
    }
    const stroke =
      node.asks || node.look === "waiting" || this.data.task === "regression" ? theme.muted : color;
    const fill =
      node.asks || node.look === "waiting"
        ? theme.paper
        : tint(theme, color, this.data.task === "regression" ? 0.35 : 0.16);
    const dash = node.look === "waiting" || node.weight === 0 ? [3, 2] : undefined;
    const stack: Mark[] =
      node.look === "folded"
        ? [6, 3].map((step) => ({
            kind: "rect",
            x: x + step,
            y: y + step,
            width: width - 2 * step,
            height,
            radius: 4,
            fill,
            stroke,
          }))
        : [];
    const inside = 4 * this.size;
    const foot = {
      x: x + inside,
      y: y + height - 8 * this.size,
      width: width - 2 * inside,
      height: 5 * this.size,
    };
    const content = this.data.task === "regression" ? this.histogram(node, foot) : this.bar(node, foot);
    return [
      ...ring,
      ...stack,
      { ...frame, radius: 4, fill, stroke, dash },
      ...content,
      ...this.label(placed),
    ];
  }

  private label({ node, centre, y }: Placed): Mark[] {
    const { theme } = this.stage;
    const size = TEXT_SIZE * this.size;
    const half = (node.boxWidth / 2 - PADDING) * this.size;
    const ends = [
      { x: centre - half, align: "start" },
      { x: centre + half, align: "end" },
    ] as const;
    const text = { kind: "text", y: y + 10.5 * this.size, size } as const;
    const [width, height] = [textWidth(node.aside, ASIDE * size) + 4 * this.size, size];
    const badge = {
      x: centre - half - 2 * this.size,
      y: text.y - 0.55 * size,
      width,
      height,
      radius: size / 2.5,
    };
    return [
      ...(node.asks ? [{ kind: "rect", ...badge, fill: theme.rule } as const] : []),
      { ...text, ...ends[node.asks ? 1 : 0], text: node.label, fill: theme.ink },
      { ...text, ...ends[node.asks ? 0 : 1], text: node.aside, fill: theme.muted, size: ASIDE * size },
    ];
  }

  private bar({ shares }: TreeNode, { x, y, width, height }: Box): Mark[] {
    let left = x;
    return Array.from(shares).flatMap((share, index): Mark[] => {
      left += share * width;
      const part = { x: left - share * width, y, width: share * width, height };
      return share > 0 ? [{ kind: "rect", ...part, fill: classColor(this.stage.theme, index) }] : [];
    });
  }

  private histogram({ shares }: TreeNode, { x, y, width, height }: Box): Mark[] {
    const [step, foot] = [width / shares.length, y + height + this.size];
    const outline = Array.from(shares).flatMap((share, bin) => {
      const top = foot - 0.6 - (share > 0 ? Math.max(1, share * (height + 2 * this.size)) : 0);
      return [x + bin * step, top, x + (bin + 1) * step, top];
    });
    return [
      {
        kind: "line",
        points: [x, foot, ...outline, x + width, foot],
        closed: true,
        fill: this.stage.theme.muted,
      },
    ];
  }

  /** An elbow whose crossbar runs just under the parent's level, leaving the drop for the label. */
  edge(parent: Placed, child: Placed, tall: boolean): number[] {
    const foot = parent.y + parent.height;
    const bend = tall
      ? child.y - Math.max(21 * this.size, (child.y - parent.y - BOX_HEIGHT * this.size) * 0.7)
      : (foot + child.y) / 2;
    return [
      parent.centre,
      foot,
      parent.centre,
      bend,
      child.centre,
      bend,
      child.centre,
      child.y,
      Number.NaN,
      Number.NaN,
    ];
  }

  edgeLabel({ node, centre, y }: Placed): Mark[] {
    const { theme } = this.stage;
    const size = EDGE_SIZE * this.size;
    const [width, middle] = [textWidth(node.edge, size), y - 11 * this.size];
    const fill = this.emphasis.path.has(node.id) ? theme.accent : theme.ink;
    return [
      {
        kind: "rect",
        x: centre - width / 2,
        y: middle - size * 0.55,
        width,
        height: size * 1.1,
        fill: theme.paper,
      },
      { kind: "text", text: node.edge, x: centre, y: middle, size, fill, align: "center" },
    ];
  }
}

export function diagramMarks(
  stage: Stage,
  layout: Layout,
  camera: Camera,
  data: DataFacts,
  emphasis: Emphasis,
): Mark[] {
  const { theme, width, height } = stage;
  const painter = new Painter(stage, data, camera.size, emphasis);
  const edges = { plain: [] as number[], lit: [] as number[], ghost: [] as number[] };
  const marks: Mark[] = [];
  let above = new Map<TreeNode | undefined, Placed>();
  for (const [depth, level] of layout.levels.entries()) {
    if ((camera.tops[depth - 1] ?? 0) > height) break;
    if ((camera.tops[depth + 1] ?? 0) < -BOX_HEIGHT * 2) continue;
    const placedHere = placeLevel(level, camera, emphasis);
    for (const placed of placedHere) {
      const { node, centre } = placed;
      const parent = above.get(node.parent);
      const span = [centre, parent?.centre ?? centre];
      if (node.look === "unborn" || Math.max(...span) < -100 || Math.min(...span) > width + 100) continue;
      const ghost = node.look === "cut off";
      const kind = ghost ? "ghost" : emphasis.path.has(node.id) ? "lit" : "plain";
      if (parent) edges[kind].push(...painter.edge(parent, placed, depth < camera.tall));
      if (centre < -100 || centre > width + 100) continue;
      const own = [...(placed.boxed && node.edge ? painter.edgeLabel(placed) : []), ...painter.node(placed)];
      marks.push(
        ...(ghost
          ? own.map((mark) =>
              "fill" in mark && mark.fill === theme.paper ? mark : { ...mark, opacity: GHOST },
            )
          : own),
      );
    }
    above = new Map(placedHere.map((placed) => [placed.node, placed]));
  }
  const lines: Mark[] = [
    { kind: "line", points: edges.ghost, stroke: theme.muted, dash: [3, 3], opacity: 0.6 },
    { kind: "line", points: edges.plain, stroke: tint(theme, theme.muted, 0.7) },
    { kind: "line", points: edges.lit, stroke: theme.accent, strokeWidth: 2.5 },
  ];
  return [{ kind: "group", clip: { x: 0, y: 0, width, height }, marks: [...lines, ...marks] }];
}
