/** Which nodes are open, in which layout and at what size. Type is never too small: nodes fold instead. */

import { greatest } from "d3-array";
import gallery from "../../generated/gallery.json";
import type { Words } from "../../words";
import { across } from "./across";
import type { Drawing, Emphasis, Layout, Open, Size } from "./boxes";
import { down } from "./down";
import { type TreeNode, wayTo } from "./nodes";

/** Of type and boxes. The smallest serves only to show a tree whole. */
const [SMALLEST, USUAL, LARGEST] = [0.8, 0.9, 1.6];
/** No pane holds more nodes than this. */
const MOST_WHOLE = 300;
/** Top down is how people know a tree, so it stays unless the other way shows this many times as much. */
const FAVOUR = 1.6;

const LAYOUTS = { down, across };
export type Direction = keyof typeof LAYOUTS;

export interface Fitted {
  direction: Direction;
  open: Open;
  drawing: Drawing;
  size: number;
}

const shrunk = ({ width, height }: Size, size: number): Size => ({
  width: width / size,
  height: height / size,
});
const within = (a: Size, b: Size) => a.width <= b.width + 0.01 && a.height <= b.height + 0.01;

/** The nodes that must be open: the ways to what is emphasised, and what she has opened and not folded away. */
function wantedOpen(nodes: TreeNode[], { node: current, path, opened, folded }: Emphasis): Set<TreeNode> {
  const isUnfolded = ({ id }: TreeNode) => !folded.includes(id);
  const ways = nodes.flatMap((node) => {
    if (node.id === current) return wayTo(isUnfolded(node) ? node : node.parent);
    const isAsked = (!node.parent || opened.includes(node.id)) && wayTo(node).every(isUnfolded);
    return isAsked ? wayTo(node) : path.has(node.id) ? wayTo(node.parent) : [];
  });
  return new Set(ways);
}

/** Opens the nodes with most rows, each if its children still fit. What is `wanted` is open even if it does not. */
function fill(root: TreeNode, wanted: Open, mayOpen: Open, lay: (open: Open) => Drawing, room: Size): Open {
  const [open, least] = [new Set(wanted), lay(wanted)];
  const limit = { width: Math.max(room.width, least.width), height: Math.max(room.height, least.height) };
  const waiting = new Set(
    [root, ...least.boxes.keys()].filter((node) => mayOpen.has(node) && !open.has(node)),
  );
  while (waiting.size > 0 && least.boxes.size < MOST_WHOLE) {
    const node = greatest(waiting, ({ weight }) => weight) as TreeNode;
    waiting.delete(node);
    if (!within(lay(open.add(node)), limit)) open.delete(node);
    else for (const child of node.children) if (mayOpen.has(child)) waiting.add(child);
  }
  return open;
}

export function fit(
  nodes: TreeNode[],
  emphasis: Emphasis,
  words: Words,
  room: Size,
  asked?: Direction,
  foldsHomework = false,
): Fitted {
  const root = nodes[0] as TreeNode;
  const wanted = wantedOpen(nodes, emphasis);
  const mayOpen = new Set(
    nodes.filter(({ id, children }) => children.length && !emphasis.folded.includes(id)),
  );
  const all = new Set([...mayOpen, ...wanted]);
  const tight = (layout: Layout, size: number) => (open: Open) =>
    layout(root, open, words, { width: room.width / size, height: 0 });
  const sized = (direction: Direction, open: Open, least: number): Fitted => {
    const { width, height } = tight(LAYOUTS[direction], least)(open);
    const upright = room.height / height; // height to spare is shared between the type and the edges
    const size = Math.max(least, Math.min(LARGEST, room.width / width, upright, Math.sqrt(upright)));
    return { direction, open, size, drawing: LAYOUTS[direction](root, open, words, shrunk(room, size)) };
  };
  const fits = ({ drawing, size }: Fitted) => within(drawing, shrunk(room, size));
  const tooWide = ({ drawing, size }: Fitted, times = 1) => drawing.width * size > times * room.width + 0.01;
  const filled = (direction: Direction, from: Open) =>
    sized(direction, fill(root, from, mayOpen, tight(LAYOUTS[direction], USUAL), shrunk(room, USUAL)), USUAL);

  const directions: Direction[] = asked ? [asked] : ["down", "across"];
  if (nodes.length <= MOST_WHOLE) {
    const wholes = directions.map((direction) =>
      sized(direction, all, direction === "down" ? SMALLEST : USUAL),
    );
    // The tree of so few rows is somebody's homework, which she would rather pan than unfold.
    const homework = !foldsHomework && root.weight <= gallery.homeworkRows + 0.01;
    const whole = wholes.find(fits) ?? (homework && (wholes.find((each) => !tooWide(each)) ?? wholes.at(-1)));
    if (whole) return whole;
  }
  // The top of the tree settles the direction, so that it does not change with every step or click.
  const top = new Set(mayOpen.has(root) ? [root] : []);
  const merit = (each: Fitted) =>
    each.drawing.boxes.size * (each.direction === "across" ? 1 : tooWide(each) ? 0 : FAVOUR);
  const plain = greatest(
    directions.map((direction) => filled(direction, top)),
    merit,
  ) as Fitted;
  if ([...wanted].every((node) => plain.open.has(node) || !node.children.length)) return plain;
  const led = filled(plain.direction, wanted);
  return !asked && tooWide(led, 1.25) ? filled("across", wanted) : led;
}
