/** The figures of a worksheet and of an exercise. */

import { type HierarchyPointNode, hierarchy, tree } from "d3-hierarchy";
import { type Mark, type Stage, textWidth } from "../../figures/marks";
import type { TreeSketch } from "../../generated/messages";
import { edge, label, sketchOf } from "../../ui/sketch";

type Node = HierarchyPointNode<TreeSketch>;

const MARGIN = 8;
const roomOf = ({ data }: Node) => Math.max(textWidth(data.text) + 22, textWidth(data.edge)) + 8;
const apart = (one: Node, other: Node) => (roomOf(one) + roomOf(other)) / 2;

/** If it is `roomy`, each node has as much room as its words need, and its branch's name stands over it. */
function treeMarks(stage: Stage, sketch: TreeSketch, roomy = false): Mark[] {
  const { ink, paper } = stage.theme;
  const margin = roomy ? MARGIN : 0;
  const nodes = tree<TreeSketch>()
    .separation(roomy ? apart : () => 1)
    .size([stage.width - 2 * margin, stage.height - 26])(hierarchy(sketch))
    .descendants();
  for (const node of nodes) [node.x, node.y] = [node.x + margin, node.y + 13];
  const edges = nodes.flatMap(({ parent, x, y, data }) => {
    if (!parent) return [];
    if (!roomy) return edge(stage, parent, { x, y }, data.edge, 0.6);
    const line: Mark = {
      kind: "line",
      points: [parent.x, parent.y + 11, x, y - 29],
      stroke: stage.theme.muted,
    };
    return [line, label(stage, data.edge, { x, y: y - 21 })];
  });
  const boxes = nodes.flatMap((node): Mark[] => {
    const width = textWidth(node.data.text) + 22;
    const box = { x: node.x - width / 2, y: node.y - 11, width, height: 22, radius: node.children ? 2 : 11 };
    return [{ kind: "rect", ...box, fill: paper, stroke: ink }, label(stage, node.data.text, node)];
  });
  return [...edges, ...boxes];
}

export const Sketch = sketchOf("tree", treeMarks, "broad");

const Roomy = sketchOf("tree", (stage, sketch: TreeSketch) => treeMarks(stage, sketch, true), "roomy");

/** For any table's names. It scrolls sideways rather than let them touch. */
export function GrownSketch({ data }: { data: TreeSketch }) {
  const root = tree<TreeSketch>().nodeSize([1, 1]).separation(apart)(hierarchy(data));
  const [xs, rooms] = [root.descendants().map(({ x }) => x), root.descendants().map(roomOf)];
  const width = Math.max(...xs) - Math.min(...xs) + Math.max(...rooms) + 2 * MARGIN;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div class="scrolls" tabIndex={0}>
      <div style={{ display: "grid", minWidth: `${width / 14}em`, height: `${2 + 4.4 * root.height}em` }}>
        <Roomy data={data} />
      </div>
    </div>
  );
}
