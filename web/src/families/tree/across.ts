/** The tree from left to right, with a line for each node. Long names and many branches have room in it. */

import { max } from "d3-array";
import { hierarchy } from "d3-hierarchy";
import { type Box, textWidth } from "../../figures/marks";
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
  RING,
  ringMarks,
  SMALL,
  type Style,
  widest,
} from "./boxes";
import type { TreeNode } from "./nodes";

const INDENT = 18;
const GAP = 7;
const LEADING = 5;
const BAR = 44;
/** A condition or an answer is never wrapped to less than this. */
const LEAST_ROOM = 120;
const BROADEST = 8;

export const across: Layout = (root, open, words, room) => {
  const nodes: TreeNode[] = [];
  hierarchy(root, (node) => (open.has(node) ? node.children : undefined)).eachBefore(({ data }) =>
    nodes.push(data),
  );
  const answerOf = (node: TreeNode) => wrap(node.answer, Math.max(LEAST_ROOM, room.width / 4));
  const startOf = (node: TreeNode) => node.depth * INDENT + numberWidth(node) + 4;

  // The columns: the condition, what follows from it, the mix and the count.
  const needs = (node: TreeNode) => Math.max(answerWidth(answerOf(node)) + 8, foldWidth(node, open, words));
  const outcomeWidth = max(nodes, needs) as number;
  const after = outcomeWidth + BAR + widest(nodes.map(countText), SMALL) + 3 * GAP;
  let height = 0;
  const rows = nodes.map((node) => {
    const lines = wrap(node.condition, Math.max(LEAST_ROOM, room.width - after - startOf(node)));
    const [y, tall] = [height, LINE * Math.max(lines.length, answerOf(node).length) + LEADING];
    height += tall;
    return { node, lines, y, tall };
  });
  const column = (max(rows, ({ node, lines }) => startOf(node) + widest(lines)) as number) + GAP;
  const width = column + after - GAP;
  const boxes = new Map<TreeNode, Box>();
  for (const { node, y, tall } of rows) {
    const x = node.depth * INDENT - 2;
    boxes.set(node, { x, y, width: width - x + 2, height: tall });
  }
  const middleOf = (node: TreeNode) => (boxes.get(node) as Box).y + (LINE + LEADING) / 2;

  /** The edges run down side by side, and the first to turn off is the one nearest the text. */
  const edgesFrom = (node: TreeNode, style: Style): Part[] => {
    const breadth = ({ weight }: TreeNode) => (BROADEST * weight) / root.weight;
    let right = node.depth * INDENT + (RING + breadth(node)) / 2;
    return node.children.flatMap((child) => {
      const [x, y] = [right - breadth(child) / 2, middleOf(child)];
      right -= breadth(child);
      const points = [x, middleOf(node), x, y, child.depth * INDENT + RING / 2, y];
      return asItLooks(child, style, [{ kind: "line", points, ...edgePaint(child, root, BROADEST, style) }]);
    });
  };
  const rowMarks = ({ node, lines, y: top }: (typeof rows)[number], style: Style): Part[] => {
    const [{ theme, emphasis }, y, folded] = [style, middleOf(node), isFolded(node, open)];
    const answer = answerOf(node);
    const frame = {
      x: column,
      y: top + 1.5,
      width: answerWidth(answer) + 8,
      height: LINE * answer.length + 2,
    };
    const answering: Part[] = [
      { kind: "rect", ...frame, ...framePaint(node, style) },
      ...lineMarks(answer, { x: column + 4, y, fill: theme.ink, bold: true }),
    ];
    const folding = lineMarks([foldText(node.leaves, words)], { x: column, y, fill: theme.accent });
    const end = startOf(node) + textWidth(lines[0] as string) + 4;
    const leader = [end, y, (node.asks && !folded ? column + outcomeWidth + GAP : column) - 3, y];
    return [
      { kind: "line", points: leader, stroke: theme.rule, dash: [1, 3] },
      ...numberMarks(node, { x: node.depth * INDENT, y }, style),
      ...lineMarks(lines, {
        x: startOf(node),
        y,
        fill: emphasis.path.has(node.id) ? theme.accent : theme.ink,
      }),
      ...(folded ? folding : node.asks ? [] : answering),
      ...mixMarks(node, { x: column + outcomeWidth + GAP, y: y - 4, width: BAR, height: 8 }, style),
      { kind: "text", text: countText(node), x: width, y, size: SMALL, fill: theme.muted, align: "end" },
      { kind: "rect", ...(boxes.get(node) as Box), radius: 5, ...handle(node, folded, style) },
    ];
  };
  const route = (node: TreeNode) => {
    const [x, y] = [(node.depth - 1) * INDENT + RING / 2, middleOf(node)];
    return [x, middleOf(node.parent as TreeNode), x, y, x + INDENT, y];
  };
  const parts = (style: Style) => [
    ...[...boxes].flatMap(([node, box]) => ringMarks(node, box, 0, style)),
    ...nodes.flatMap((node) => (open.has(node) ? edgesFrom(node, style) : [])),
    ...rows.flatMap((row) => asItLooks(row.node, style, rowMarks(row, style))),
  ];
  return { width, height, boxes, route, parts };
};
