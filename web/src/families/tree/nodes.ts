/** A diagram's arrays as nodes with their labels. */

import { textWidth } from "../../figures/marks";
import { fitApart } from "../../figures/names";
import { type DataFacts, type Diagram, Look } from "../../generated/messages";
import { brief, type Words } from "../../words";

/** On screen, a name or a list of values is cut short past this width, which takes several lines. */
const LONGEST = 300;
const SHORT_NAME = 45;

export interface TreeNode {
  id: number;
  parent?: TreeNode;
  children: TreeNode[];
  depth: number;
  look: Look;
  /** It shows its question, not its answer. */
  asks: boolean;
  /** Empty if it never has one. */
  question: string;
  answer: string;
  /** The reply to its parent's question that leads here. */
  edge: string;
  /** That question and reply in one. */
  condition: string;
  hint: string;
  prediction: number;
  weight: number;
  leaves: number;
  shares: ArrayLike<number>;
}

export function nodeOf(tag: string | null | undefined): number | null {
  return tag?.startsWith("node:") ? Number(tag.slice("node:".length)) : null;
}

/** The node and those above it. */
export function wayTo(node: TreeNode | undefined): TreeNode[] {
  const way = [];
  for (let above = node; above; above = above.parent) way.push(above);
  return way;
}

/** How each kind of name is written, and how wide a list of values may be. */
interface Naming extends Record<"feature" | "answer" | "value", (name: string) => string> {
  room: number;
}

function naming(diagram: Diagram, data: DataFacts, words: Words, room: number): Naming {
  const among = (names: string[]) => {
    const shorten = fitApart(names.map(words.name), room);
    return (name: string) => shorten(words.name(name));
  };
  return { feature: among(data.features), answer: among(data.classes), value: among(diagram.values), room };
}

/** As many values as there is room for, and at least one. */
function listOf(values: string[], count: number, room: number): string {
  let used = 0;
  const shown = values.filter((value, at) => {
    used += textWidth(`${value}, `);
    return !at || used <= room;
  });
  return shown.join(", ") + (count > shown.length ? `, … (${count})` : "");
}

/** The test that leads to a node: as its edge says it, and with the feature's name. */
function wayInto(diagram: Diagram, at: number, isFirst: boolean, data: DataFacts, names: Naming) {
  const above = diagram.parent[at] as number;
  const name = names.feature(data.features[diagram.feature[above] as number] ?? "");
  const nominal = diagram.branch_values[at];
  if (!nominal) {
    const edge = `${isFirst ? "≤" : ">"} ${diagram.threshold[above]}`;
    return { edge, condition: `${name} ${edge}` };
  }
  const { relation, values, count } = nominal;
  const listed = listOf(values.map(names.value), count, names.room);
  const comparison = `${relation} ${"=≠".includes(relation) ? listed : `{${listed}}`}`;
  return { edge: "=∈".includes(relation) ? listed : comparison, condition: `${name} ${comparison}` };
}

/** The nodes, level by level from the root. With `inFull`, no name is cut short. */
export function nodesOf(diagram: Diagram, data: DataFacts, words: Words, inFull = false): TreeNode[] {
  const full = naming(diagram, data, words, Number.POSITIVE_INFINITY);
  const names = inFull ? full : naming(diagram, data, words, LONGEST);
  // With short names a threshold is part of its node's question, as the books draw it.
  const inline = data.features.every((feature) => textWidth(words.name(feature)) < SHORT_NAME);
  // An answer such as 0 or <=50K would run together with its node's number.
  const isWord = (name: string) => /^\p{L}/u.test(words.name(name));
  const arrow = data.task === "classification" && data.classes.every(isWord) ? "" : "→ ";
  const bins = diagram.shares.length / diagram.id.length;
  const nodes: TreeNode[] = [];
  for (let at = 0; at < diagram.id.length; at++) {
    const read = (part: ArrayLike<number>) => part[at] as number;
    const [id, prediction, weight] = [read(diagram.id), read(diagram.prediction), read(diagram.weight)];
    const [parent, feature] = [nodes[read(diagram.parent)], data.features[read(diagram.feature)]];
    const look: Look = read(diagram.look);
    const asks = feature !== undefined && look !== Look.leaf && look !== Look.waiting;
    const cut = inline && diagram.threshold[at] ? ` ≤ ${diagram.threshold[at]}` : "";
    const isFirst = parent?.children.length === 0;
    const labels = (by: Naming) => ({
      question: feature === undefined ? "" : by.feature(feature) + cut,
      answer: data.task === "regression" ? brief(prediction, 4) : by.answer(data.classes[prediction] ?? ""),
      ...(parent
        ? wayInto(diagram, at, isFirst, data, by)
        : { edge: "", condition: words.t("tree.all_rows") }),
    });
    const shown = labels(names);
    const node: TreeNode = {
      ...shown,
      answer: arrow + shown.answer,
      ...{ id, parent, look, asks, prediction, weight },
      children: [],
      depth: parent ? parent.depth + 1 : 0,
      leaves: read(diagram.leaves),
      shares: diagram.shares.subarray(at * bins, (at + 1) * bins),
      get hint() {
        const { condition, question, answer } = labels(full);
        const what = `${condition} → ${asks ? `${question}?` : answer}`;
        return words.t("tree.hint", { number: id + 1, what, weight: brief(weight, 4) });
      },
    };
    if (parent && inline && !diagram.branch_values[at])
      node.edge = words.t(isFirst ? "tree.true" : "tree.false");
    if (diagram.branch_values[at]?.relation === "∉") node.edge = words.t("tree.others"); // than its sibling's
    parent?.children.push(node);
    nodes.push(node);
  }
  return nodes;
}
