/** The parts of a node that both layouts draw: its frame, number, mix of classes and count of rows. */

import { type Box, type Line, type Point, type Rect, type Text, textWidth } from "../../figures/marks";
import { classColor, type Theme, tint } from "../../figures/theme";
import { Look } from "../../generated/messages";
import { brief, type Words } from "../../words";
import type { TreeNode } from "./nodes";

/** The size of a node's number and count. */
export const SMALL = 12;
export const LINE = 15;
export const RING = 14;
const GHOST = 0.35;

export type Part = Line | Rect | Text;
export type Size = Pick<Box, "width" | "height">;
/** The nodes whose children are drawn. */
export type Open = ReadonlySet<TreeNode>;

export interface Emphasis {
  /** The node that the step is about. */
  node: number | null;
  /** The nodes on the way of the chosen row, or to the chosen node. */
  path: ReadonlySet<number>;
  /** The kind of the nodes' tags. */
  tag: string;
  /** By the user. */
  folded: number[];
  opened: number[];
}

export interface Style {
  theme: Theme;
  words: Words;
  regression: boolean;
  colorOf: (prediction: number) => string;
  emphasis: Emphasis;
}

/** Some of a tree, laid out at full size from (0, 0). */
export interface Drawing extends Size {
  boxes: Map<TreeNode, Box>;
  /** The way from a node's parent to the node, as x0, y0, x1, y1, … */
  route: (node: TreeNode) => number[];
  parts: (style: Style) => Part[];
}

/** `room` is what there is to spread into; the drawing may need more. */
export type Layout = (root: TreeNode, open: Open, words: Words, room: Size) => Drawing;

export function isFolded(node: TreeNode, open: Open): boolean {
  return node.look === Look.folded || (node.look === Look.inner && !open.has(node));
}

export const foldText = (leaves: number, words: Words) => words.t("tree.folded_leaves", { leaves });

/** The room for that text, if the node is folded or will be. It does not change while a small tree grows. */
export function foldWidth(node: TreeNode, open: Open, words: Words, size?: number): number {
  const closed = node.look === Look.folded || (node.children.length > 0 && !open.has(node));
  return closed ? textWidth(foldText(Math.max(node.leaves, 10), words), size) : 0;
}

export const countText = ({ weight }: TreeNode) => brief(weight, 2);
export const numberWidth = ({ id }: TreeNode) => Math.max(RING, textWidth(String(id + 1), SMALL) + 5);
export const widest = (lines: string[], size?: number, bold = false) =>
  lines.reduce((most, line) => Math.max(most, textWidth(line, size, bold)), 0);

/** An answer is bold, to stand out from the numbers around it. */
export const answerWidth = (lines: string[]) => widest(lines, undefined, true);

/** Lines of text from the top down, the first centred on `y`. */
export function lineMarks(lines: string[], first: Omit<Text, "kind" | "text">): Text[] {
  return lines.map((text, at) => ({ kind: "text", text, ...first, y: first.y + at * LINE }));
}

/** What makes a node answer the pointer and the keyboard. */
export function handle(node: TreeNode, folded: boolean, { emphasis, words }: Style) {
  const more = folded ? `\n${words.t("tree.folded_hint", { leaves: node.leaves })}` : "";
  return {
    tag: node.look === Look.cut_off ? undefined : `${emphasis.tag}:${node.id}`,
    hint: node.hint + more,
  };
}

export function framePaint(node: TreeNode, { theme, regression, colorOf }: Style) {
  const [decided, color] = [!node.asks && node.look !== Look.waiting, colorOf(node.prediction)];
  return {
    radius: 4,
    fill: decided ? tint(theme, color, regression ? 0.35 : 0.16) : theme.paper,
    stroke: decided && !regression ? color : theme.muted,
    dash: node.look === Look.waiting || node.weight === 0 ? [3, 2] : undefined,
  };
}

/** Around the node that the step is about. */
export function ringMarks({ id }: TreeNode, box: Box, margin: number, { theme, emphasis }: Style): Part[] {
  if (id !== emphasis.node) return [];
  const { x, y, width, height } = box;
  const around = { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
  return [{ kind: "rect", ...around, radius: 5, fill: theme.wash, stroke: theme.accent, strokeWidth: 2 }];
}

/** The number by which the text calls the node. It starts at `x` and is centred on `y`. */
export function numberMarks(node: TreeNode, { x, y }: Point, { theme }: Style): Part[] {
  const width = numberWidth(node);
  const ring = { x, y: y - RING / 2, width, height: RING, radius: RING / 2 };
  return [
    { kind: "rect", ...ring, fill: theme.paper, stroke: tint(theme, theme.muted, 0.6) },
    {
      kind: "text",
      text: String(node.id + 1),
      x: x + width / 2,
      y,
      size: SMALL,
      fill: theme.muted,
      align: "center",
    },
  ];
}

/** A bar of the classes' shares, or a histogram of the targets. */
export function mixMarks(
  { shares }: TreeNode,
  { x, y, width, height }: Box,
  { theme, regression }: Style,
): Part[] {
  if (regression) {
    const [step, foot] = [width / shares.length, y + height + 1];
    const outline = Array.from(shares).flatMap((share, bin) => {
      const top = foot - 0.6 - (share > 0 ? Math.max(1, share * (height + 3)) : 0);
      return [x + bin * step, top, x + (bin + 1) * step, top];
    });
    return [
      { kind: "line", points: [x, foot, ...outline, x + width, foot], closed: true, fill: theme.muted },
    ];
  }
  let right = x;
  return Array.from(shares).flatMap((share, index): Part[] => {
    right += share * width;
    const part = { x: right - share * width, y, width: share * width, height };
    return share > 0 ? [{ kind: "rect", ...part, fill: classColor(theme, index) }] : [];
  });
}

/** As wide as its rows, where all the root's would take `broadest`. */
export function edgePaint(node: TreeNode, root: TreeNode, broadest: number, { theme, emphasis }: Style) {
  const isCut = node.look === Look.cut_off; // and so is made faint later
  return {
    stroke: emphasis.path.has(node.id) ? theme.accent : tint(theme, theme.muted, isCut ? 1 : 0.5),
    strokeWidth: Math.max(1, (broadest * node.weight) / root.weight),
    dash: isCut ? [3, 3] : undefined,
  };
}

/** A node's parts as its look has them: none before it is born, and faint once it is cut off. */
export function asItLooks({ look }: TreeNode, { theme }: Style, parts: Part[]): Part[] {
  if (look === Look.unborn) return [];
  if (look !== Look.cut_off) return parts;
  return parts.map((part) => (part.fill === theme.paper ? part : { ...part, opacity: GHOST }));
}
