/** The tree from the top down, as the books draw it: a box for each node, and the replies on the edges. */

import { cumsum, max, range, sum } from "d3-array";
import { hierarchy, tree } from "d3-hierarchy";
import { type Box, type Point, textWidth } from "../../figures/marks";
import { wrap } from "../../figures/names";
import {
  answerWidth,
  asItLooks,
  countText,
  edgePaint,
  foldText,
  foldWidth,
  framePaint,
  handle,
  isFolded,
  type Layout,
  LINE,
  lineMarks,
  mixMarks,
  numberMarks,
  numberWidth,
  type Part,
  ringMarks,
  SMALL,
  type Style,
  widest,
} from "./boxes";
import type { TreeNode } from "./nodes";

const EDGE_SIZE = 12.5;
const LABEL_ROOM = 120;
const PADDING = 3;
const SHORTEST_BAR = 18;
/** Of a box, without its label's lines. */
const BOX_HEIGHT = 15;
/** Under a folded node, for the stack behind it and its count of leaves. */
const FOOT = 18;
const GAP = 6;
/** The height in which edges bend. */
const [LEAST_BEND, MOST_BEND] = [10, 64];
const BROADEST = 9;

interface Measure {
  lines: string[];
  edge: string[];
  width: number;
  /** The most that it needs in any look, so that the tree stays put as it grows. */
  slot: number;
  height: number;
}

const measures = new WeakMap<TreeNode, Measure>();

function measure(node: TreeNode): Measure {
  const known = measures.get(node);
  if (known) return known;
  const [question, answer] = [wrap(node.question, LABEL_ROOM), wrap(node.answer, LABEL_ROOM)];
  const edge = node.parent ? wrap(node.edge, LABEL_ROOM + 20, EDGE_SIZE) : [];
  const footWidth = SHORTEST_BAR + textWidth(countText(node), SMALL);
  const around = (label: number) => 2 * PADDING + 5 + Math.max(numberWidth(node) + label, footWidth);
  const [asking, answering] = [around(widest(question)), around(answerWidth(answer))];
  const [lines, width] = node.asks ? [question, asking] : [answer, answering];
  const slot = Math.max(asking, answering, widest(edge, EDGE_SIZE) + 4);
  const height = BOX_HEIGHT + LINE * Math.max(question.length, answer.length);
  measures.set(node, { lines, edge, width, slot, height });
  return measure(node);
}

/** An S from one point down to another. */
function bend(from: Point, to: Point): number[] {
  return range(17).flatMap((step) => {
    const t = step / 16;
    return [
      from.x + (to.x - from.x) * t * t * (3 - 2 * t),
      from.y + (to.y - from.y) * t * (1.5 - 1.5 * t + t * t),
    ];
  });
}

function boxMarks(node: TreeNode, box: Box, folded: boolean, style: Style): Part[] {
  const [{ theme, words, emphasis }, { lines, edge }, { x, y, width, height }] = [style, measure(node), box];
  const [centre, left, right, foot] = [x + width / 2, x + PADDING, x + width - PADDING - 1, y + height - 6.5];
  const [paint, count, pointing] = [framePaint(node, style), countText(node), handle(node, folded, style)];
  const middle = y + (height - BOX_HEIGHT) / 2 + 2;
  const bar = { x: left + 1, y: foot - 3, width: right - left - textWidth(count, SMALL) - 4, height: 6 };
  const stack = [5, 2.5].map(
    (step): Part => ({ kind: "rect", x: x + step, y: y + step, width: width - 2 * step, height, ...paint }),
  );
  const more = {
    x: centre,
    y: y + height + FOOT - 5,
    size: SMALL,
    fill: theme.accent,
    align: "center",
  } as const;
  const replyFill = emphasis.path.has(node.id) ? theme.accent : theme.ink;
  return [
    ...ringMarks(node, box, 1, style),
    ...(folded ? [...stack, ...lineMarks([foldText(node.leaves, words)], { ...more, ...pointing })] : []),
    { kind: "rect", ...box, ...paint, ...pointing },
    ...lineMarks(edge, {
      x: centre,
      y: y - LINE * (edge.length - 0.5) - 1.5,
      size: EDGE_SIZE,
      fill: replyFill,
      align: "center",
    }),
    ...numberMarks(node, { x: left, y: middle }, style),
    ...lineMarks(lines, {
      x: left + numberWidth(node) + 3,
      y: middle - (LINE * (lines.length - 1)) / 2,
      fill: theme.ink,
      bold: !node.asks,
    }),
    ...mixMarks(node, bar, style),
    { kind: "text", text: count, x: right, y: foot, size: SMALL, fill: theme.muted, align: "end" },
  ];
}

export const down: Layout = (root, open, words, room) => {
  const slot = (node: TreeNode) => Math.max(measure(node).slot, foldWidth(node, open, words, SMALL));
  const placed = tree<TreeNode>()
    .nodeSize([1, 1])
    .separation((a, b) => (slot(a.data) + slot(b.data)) / 2 + (a.parent === b.parent ? GAP : 1.5 * GAP))(
      hierarchy(root, (node) => (open.has(node) ? node.children : undefined)),
    )
    .descendants();
  const left = max(placed, ({ x, data }) => slot(data) / 2 - x) as number;
  const width = left + (max(placed, ({ x, data }) => slot(data) / 2 + x) as number);

  // Each level has a band for the replies and one for the boxes. Edges bend between levels, clear of all text.
  const [replies, bodies]: [number[], number[]] = [[], []];
  for (const { depth, data } of placed) {
    const { edge, height } = measure(data);
    replies[depth] = Math.max(replies[depth] ?? 0, depth && LINE * edge.length);
    bodies[depth] = Math.max(bodies[depth] ?? 0, height + (foldWidth(data, open, words) ? FOOT : 0));
  }
  const [bands, gaps] = [sum(replies) + sum(bodies), bodies.length - 1];
  const gap = Math.max(LEAST_BEND, Math.min(MOST_BEND, (room.height - bands) / (gaps || 1)));
  const tops = cumsum(replies, (reply, depth) => (depth ? (bodies[depth - 1] as number) + gap + reply : 0));
  const boxes = new Map<TreeNode, Box>();
  for (const { x, depth, data } of placed) {
    const { width, height } = measure(data);
    boxes.set(data, { x: left + x - width / 2, y: tops[depth] as number, width, height });
  }

  /** The edges leave a node side by side, as its rows do. */
  const edgesFrom = (node: TreeNode, { x, y, width, height }: Box, style: Style): Part[] => {
    const breadth = ({ weight }: TreeNode) => (BROADEST * weight) / root.weight;
    let start = x + (width - breadth(node)) / 2;
    return node.children.flatMap((child) => {
      const box = boxes.get(child) as Box;
      const from = { x: start + breadth(child) / 2, y: y + (bodies[node.depth] as number) };
      const to = { x: box.x + box.width / 2, y: from.y + gap - 2 };
      const end = box.y - LINE * measure(child).edge.length - 1;
      start += breadth(child);
      const points = [from.x, y + height, ...bend(from, to), to.x, end];
      return asItLooks(child, style, [{ kind: "line", points, ...edgePaint(child, root, BROADEST, style) }]);
    });
  };
  const route = (node: TreeNode) => {
    const [above, box] = [node.parent as TreeNode, node].map((each) => boxes.get(each) as Box);
    const from = { x: above.x + above.width / 2, y: above.y + (bodies[node.depth - 1] as number) };
    const to = { x: box.x + box.width / 2, y: from.y + gap - 2 };
    return [from.x, above.y + above.height, ...bend(from, to), to.x, box.y];
  };
  const parts = (style: Style) => [
    ...[...boxes].flatMap(([node, box]) => (open.has(node) ? edgesFrom(node, box, style) : [])),
    ...[...boxes].flatMap(([node, box]) =>
      asItLooks(node, style, boxMarks(node, box, isFolded(node, open), style)),
    ),
  ];
  return { width, height: bands + gaps * gap, boxes, route, parts };
};
