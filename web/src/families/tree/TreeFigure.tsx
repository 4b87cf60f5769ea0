/** A tree on a canvas: it folds to fit, opens on a click, pans and zooms, and keeps the node in hand in sight. */

import { useSignal } from "@preact/signals";
import { greatest, max } from "d3-array";
import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useMemo, useRef } from "preact/hooks";
import type { Box, Point, Stage, View } from "../../figures/marks";
import { rowOf } from "../../figures/points";
import { classColor } from "../../figures/theme";
import { HOME } from "../../figures/zoom";
import { type Diagram, Look } from "../../generated/messages";
import { useLab, useMotion } from "../../state/hooks";
import { isAtOpening } from "../../state/welcome";
import { Figure } from "../../ui/Figure";
import { IconButton } from "../../ui/widgets";
import { type Emphasis, isFolded } from "./boxes";
import { isSame, limited, showing } from "./camera";
import { movedBox, placesToCome, type Sheet, seenBy, sheetMarks, sheetOf, wholeMarks } from "./diagram";
import { fallingRows, runningRow } from "./falling";
import type { Direction } from "./fitting";
import { nodesOf, type TreeNode } from "./nodes";

const ACROSS_ICON = { d: "M4 4v11h4M4 9.5h4M7 4h9M11 9.5h5M11 15h5" };
/** Kept in sight around a node, for the labels above and below it. */
const AROUND = 24;
const [BRANCH_MS, LONGEST_RUN_MS] = [400, 2400];

interface Props {
  name: string;
  diagram: Diagram;
  emphasis: Emphasis;
  onOpen: (node: number) => void;
  /** Buttons under the tree, given the nodes whose children are on show. */
  tools?: (open: TreeNode[]) => ComponentChildren;
}

/** The node to keep in sight. A row with gaps ends at several leaves, of which this is the largest. */
function inHand(nodes: TreeNode[], { node, path }: Emphasis): number | undefined {
  const ends = nodes.filter(
    ({ id, children }) => path.has(id) && !children.some((child) => path.has(child.id)),
  );
  return greatest(ends, ({ weight }) => weight)?.id ?? node ?? undefined;
}

/** Where a node and its children lie on the sheet. */
function surroundings(
  { drawing, place }: Sheet,
  id: number | undefined,
  withChildren: boolean,
): Box | undefined {
  const boxes = [...drawing.boxes].filter(
    ([node]) => node.id === id || (withChildren && node.parent && node.parent.id === id),
  );
  const own = boxes.find(([node]) => node.id === id)?.[1];
  if (!own) return undefined;
  const foot = max(boxes, ([, box]) => box.y + box.height) as number;
  const around = { x: own.x - AROUND, y: own.y - AROUND, width: own.width + 2 * AROUND };
  return movedBox({ ...around, height: foot + AROUND - around.y }, place);
}

export function TreeFigure({ name, diagram, emphasis, onOpen, tools }: Props) {
  const lab = useLab();
  const { data, words } = lab;
  const asked = lab.scene.settings.tree_layout as Direction | "auto" | undefined;
  const nodes = useMemo(() => nodesOf(diagram, data, words), [diagram, data, words]);
  const strip = useRef<HTMLDivElement>(null);
  const view = useSignal(HOME);
  /** What the scene and the stage call for. `view` is another only once she has panned or zoomed. */
  const unasked = useRef(HOME);
  const shown = useSignal<{ sheet: Sheet; stage: Stage; nodes: TreeNode[]; key: string } | null>(null);
  const zooming = useMemo(() => {
    const limit = (to: View) => {
      const now = shown.peek();
      return now ? limited(to, now.sheet, now.stage) : to;
    };
    return { view, limit };
  }, []);
  const viewOf = (id: number | undefined, withChildren: boolean, from: View) => {
    const now = shown.peek();
    const box = now && surroundings(now.sheet, id, withChildren);
    return zooming.limit(box ? showing(from, box, now.stage) : HOME);
  };
  const moveTo = (to: View) => {
    if (!isSame(to, view.peek())) view.value = to;
  };
  useEffect(() => moveTo(unasked.current), [lab.fitKey.value]);

  const row = emphasis.path.size > 1 ? rowOf(String(lab.fit.accepted.value.settings.focus)) : undefined;
  const running = useMotion(row ?? null, Math.min(LONGEST_RUN_MS, BRANCH_MS * emphasis.path.size));

  // Elsewhere the shape of the finished tree could be the answer to a question.
  const invites = lab.simple && isAtOpening(lab) && !lab.scene.settings.worked_tab;

  const wanted = JSON.stringify([asked, { ...emphasis, path: [...emphasis.path] }]);
  const marksOn = (stage: Stage) => {
    const { node, path } = emphasis;
    const key = `${stage.width} ${stage.height} ${wanted}`;
    let now = shown.peek();
    if (now?.nodes !== nodes || now.key !== key) {
      const [before, isHers] = [now, !isSame(view.peek(), unasked.current)];
      const medium = strip.current?.closest(".paper") ? "paper" : lab.presenting.peek() ? "slide" : "pane";
      const sheet = sheetOf(stage, nodes, emphasis, medium, asked === "auto" ? undefined : asked);
      shown.value = now = { sheet, stage, nodes, key };
      unasked.current = viewOf(inHand(nodes, emphasis), true, HOME);
      if (!isHers) moveTo(unasked.current);
      else if (before?.key !== key) moveTo(viewOf(inHand(nodes, emphasis), true, view.peek()));
    }
    const seen = zooming.limit(view.value);
    const { k, x, y } = seenBy(now.sheet, seen);
    const put = (place: Point) => ({ x: x + k * place.x, y: y + k * place.y });
    const scenery = { drawing: now.sheet.drawing, put, theme: stage.theme, data };
    const falling = node === null ? 1 : lab.motion.share.value;
    return [
      ...(invites ? placesToCome(stage, now.sheet, seen) : []),
      ...sheetMarks(stage, now.sheet, seen, data, emphasis),
      ...(falling < 1 ? fallingRows(scenery, node, falling) : []),
      ...(row !== undefined && running.value < 1 ? runningRow(scenery, row, path, running.value) : []),
    ];
  };
  const draw = useCallback(marksOn, [nodes, wanted, row, invites]);
  const whole = async (stage: Stage) => {
    const all = await lab.client.call("tree.whole", { greedy: emphasis.tag === "greedy" });
    return wholeMarks(
      stage,
      nodesOf(all, data, words, true),
      shown.peek()?.sheet.direction ?? "down",
      data,
      emphasis,
    );
  };

  const sheet = shown.value?.sheet;
  const drawn = [...(sheet?.drawing.boxes.keys() ?? [])].filter(({ look }) => look !== Look.unborn);
  const folded = drawn.filter((node) => sheet && isFolded(node, sheet.open));
  const tagged = (tag?: string | null) => drawn.find(({ id }) => tag === `${emphasis.tag}:${id}`);
  const pick = (tag: string | undefined) => {
    const node = tagged(tag);
    if (node && folded.includes(node)) onOpen(node.id);
    else if (emphasis.tag === "node") lab.choose(tag ?? null);
  };
  // The keyboard's cursor moves after this is called.
  const followCursor = ({ key }: KeyboardEvent) => {
    if (key.startsWith("Arrow"))
      queueMicrotask(() => {
        const node = tagged(lab.hover.peek());
        if (node) moveTo(viewOf(node.id, false, view.peek()));
      });
    return false;
  };
  const description = [
    words.t("tree.description", { nodes: diagram.size, depth: diagram.depth }),
    ...(folded.length > 0 ? [words.t("tree.folded_description", { shown: drawn.length })] : []),
  ].join(" ");
  const isAcross = sheet?.direction === "across";
  return (
    <Figure {...{ name, description, draw, zooming, whole }} onPick={pick} onKey={followCursor}>
      <div class="tree-tools" ref={strip}>
        <Key />
        {tools?.(drawn.filter((node) => node.look === Look.inner && !folded.includes(node)))}
        <IconButton
          icon={ACROSS_ICON}
          label={words.t("tree.turn")}
          pressed={isAcross}
          onClick={() => lab.set("tree_layout", isAcross ? "down" : "across")}
        />
      </div>
    </Figure>
  );
}

/** How to read a node's bar and count. */
function Key() {
  const { data, words, theme } = useLab();
  const [regression, target] = [data.task === "regression", words.name(data.target)];
  return (
    <span
      class={regression ? "tree-key" : "tree-key class-key"}
      title={words.t(regression ? "tree.key.regression" : "tree.key")}
    >
      <span>
        {regression ? words.t("tree.key.histograms", { target }) : `${target}:`}
        {(regression ? [] : data.classes.slice(0, theme.classes.length)).map((name, index) => (
          <span key={name}>
            <span aria-hidden="true" style={{ color: classColor(theme, index) }}>
              {" ■ "}
            </span>
            {words.name(name)}
          </span>
        ))}
      </span>
      <span>{words.t("tree.key.counts")}</span>
    </span>
  );
}
