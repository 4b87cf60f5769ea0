/** The cuts on the plot as things to read: their questions, the handle, and the numbers of hers. */

import { least, range, sum } from "d3-array";
import type { Label } from "../../figures/labels";
import { type Box, contains, fitText, type Mark, type Point, textWidth } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import { opacityOf } from "../../figures/points";
import { tint } from "../../figures/theme";
import type { TreePicture } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { eased } from "../../state/motion";
import { brief } from "../../words";
import { axisOf, cutsOn, HANDLE, inHand, type PlotCut } from "./cuts";
import { cutAt, type Held, handOf } from "./hand";
import { boxOf } from "./regions";

/** In a larger tree, the cuts below these are left to be read off the diagram. */
const MOST_LABELLED = 6;
/** The share of a step's motion in which its cut draws itself. */
const DRAWING = 0.6;
const CARD = { padding: 6, line: 16, size: 12.5, bar: 36 };

/** A cut where it lies on the stage. */
class Placed {
  private readonly box: Box;
  private readonly length: number;
  readonly question: string;
  private readonly opposite: string;

  constructor(
    readonly cut: PlotCut,
    { regions, diagram }: TreePicture,
    private readonly stage: PlotStage,
  ) {
    const { node, axis, region, text, threshold } = cut;
    this.box = regions && region !== undefined ? boxOf(regions, region, stage) : stage.box;
    this.length = axis === "x" ? this.box.height : this.box.width;
    const name = fitText(stage.words.name(stage.plot[axis].name), 0.4 * stage.box.width);
    const written = text ?? diagram.threshold[diagram.id.indexOf(node)] ?? brief(threshold, 6);
    [this.question, this.opposite] = [`${name} ≤ ${written}`, `${name} > ${written}`];
  }

  /** `along` is a share of its length, and `aside` pixels towards the higher values. */
  at(along: number, aside = 0): Point {
    const [{ axis, threshold }, { box, stage }] = [this.cut, this];
    return axis === "x"
      ? { x: stage.x(threshold) + aside, y: box.y + along * box.height }
      : { x: box.x + along * box.width, y: stage.y(threshold) - aside };
  }

  /** Near its end, where the points are few. */
  get grip(): number {
    return Math.max(0.5, 1 - (this.cut.axis === "x" ? 22 : 44) / this.length);
  }

  line(share = 1): Mark & { kind: "line" } {
    return { kind: "line", points: [this.at(0), this.at(share)].flatMap(({ x, y }) => [x, y]) };
  }

  /** A label's centre on one side, `clear` of the line. */
  beside({ text, size, bold }: Label, along: number, side: number, clear = 7): Point {
    return this.at(along, side * (clear + (this.cut.axis === "x" ? textWidth(text, size, bold) / 2 + 2 : 7)));
  }

  /** At the plot's edge there is no room on that side, so it moves in and back along the cut. */
  byHandle(label: Label, side: number): Point {
    const [{ box }, { x, y }] = [this.stage, this.beside(label, this.grip, side, HANDLE + 8)];
    const half = textWidth(label.text, label.size, label.bold) / 2 + 3;
    const inside = {
      x: Math.max(box.x + half, Math.min(box.x + box.width - half, x)),
      y: Math.max(box.y + 9, Math.min(box.y + box.height - 9, y)),
    };
    if (this.cut.axis === "x") return inside.x === x ? inside : { ...inside, y: y - 2.5 * HANDLE };
    return inside.y === y ? inside : { ...inside, x: x - 2 * half - HANDLE };
  }

  /** Near its start, with what is true on that side: its question if there is room, or else the opposite. */
  named({ insists, ...look }: Partial<Label>): Mark[] {
    const on = (side: number, more: Partial<Label> = {}) => {
      const label = { text: side < 0 ? this.question : this.opposite, ...look, ...more };
      const half =
        (this.cut.axis === "x" ? 10 : textWidth(label.text, label.size, label.bold) / 2) / this.length;
      const shares = half < 0.5 ? range(half, 1 - half, 6 / this.length) : insists ? [0.5] : [];
      return this.stage.labels
        .at(
          label,
          shares.map((share) => this.beside(label, share, side)),
        )
        .at(0);
    };
    const mark = on(-1) ?? on(1) ?? on(-1, { insists }) ?? on(1, { insists });
    return mark ? [mark] : [];
  }
}

function pointing({ cut, question }: Placed, lab: Lab) {
  const tag = `node:${cut.node}`;
  if (!handOf(lab).isFree) return { tag, hint: question };
  const cursor = cut.axis === "x" ? "ew-resize" : "ns-resize";
  return { tag, hint: lab.words.t("tree.drag.hint", { question }), cursor };
}

function handleMarks(placed: Placed, { theme }: PlotStage, lab: Lab): Mark[] {
  const { x, y } = placed.at(placed.grip);
  const corner = (out: number, across: number) =>
    placed.cut.axis === "x" ? [x + out, y + across] : [x + across, y + out];
  const arrows = [-1, 1].map((side): Mark => {
    const points = [...corner(7 * side, 0), ...corner(2 * side, 4), ...corner(2 * side, -4)];
    return { kind: "line", points, closed: true, fill: theme.paper };
  });
  const look = { radius: HANDLE, fill: theme.accent, stroke: theme.paper, strokeWidth: 1.5 };
  return [{ kind: "marker", x, y, ...look, ...pointing(placed, lab) }, ...arrows];
}

/** Of the two corners away from the handle, the one with fewer rows. It stays put while the cut moves. */
function cornerFor(width: number, height: number, { axis }: PlotCut, stage: PlotStage): Box {
  const { box, plot, x, y, litRows } = stage;
  const first = { x: box.x + 4, y: box.y + 4, width, height };
  const other = axis === "x" ? { x: box.x + box.width - width - 4 } : { y: box.y + box.height - height - 4 };
  const rows = range(0, plot.xs.length, Math.ceil(plot.xs.length / 1000));
  const hidden = (corner: Box) =>
    sum(rows, (row) =>
      contains(corner, { x: x(plot.xs[row]), y: y(plot.ys[row]) }) ? opacityOf(row, litRows) : 0,
    );
  return least([first, { ...first, ...other }], hidden) ?? first;
}

/** The rows on each side of her cut, and a card with its gain beside the best one's. */
function readingMarks(placed: Placed, { options, threshold }: Held, stage: PlotStage): Mark[] {
  const [{ theme, words }, index] = [stage, cutAt(options, threshold)];
  if (index < 0) return placed.named({ fill: theme.accent, bold: true, insists: true });
  const { padding, line, size, bar } = CARD;
  const gains = [
    { name: words.t("tree.drag.gain"), gain: options.gains[index], fill: theme.accent },
    { name: words.t("tree.drag.best"), gain: options.best, fill: theme.muted },
  ];
  const notes = placed.cut.pruned ? [words.t("tree.drag.pruned")] : [];
  const names = Math.max(...gains.map(({ name }) => textWidth(name, size))) + padding;
  const numbers = textWidth(`${brief(options.best)}00`, size) + padding;
  const width = Math.max(
    names + bar + numbers,
    ...[placed.question, ...notes].map((text) => textWidth(text, size, true)),
  );
  const card = cornerFor(width + 2 * padding, line * (3 + notes.length) + padding, placed.cut, stage);
  const [x, lineAt] = [card.x + padding, (at: number) => card.y + padding / 2 + (at + 0.5) * line];
  const text = { kind: "text", x, size, fill: theme.ink } as const;
  stage.labels.avoid([{ kind: "rect", ...card }]);
  const counts = [options.below, options.above].flatMap((rows, above) => {
    const label = { text: words.t("tree.drag.rows", { rows: brief(rows[index], 4) }), bold: true };
    const side = above ? 1 : -1;
    const further = range(placed.grip, 0, -0.03).map((along) => placed.beside(label, along, side));
    return stage.labels.at({ ...label, insists: true }, [placed.byHandle(label, side), ...further]);
  });
  return [
    ...counts,
    { kind: "rect", ...card, radius: 5, fill: theme.paper, stroke: theme.rule, opacity: 0.94 },
    { ...text, text: placed.question, y: lineAt(0), bold: true },
    ...gains.flatMap(({ name, gain, fill }, at): Mark[] => {
      const [y, share] = [lineAt(at + 1), Math.max(0, Math.min(1, gain / options.best || 0))];
      const track = { kind: "rect", x: x + names, y: y - 3.5, width: bar, height: 7 } as const;
      return [
        { ...text, text: name, y, fill },
        { ...track, fill: tint(theme, theme.muted, 0.15) },
        { ...track, width: share * bar, fill },
        { ...text, text: brief(gain), x: x + names + bar + padding, y, fill },
      ];
    }),
    ...notes.map((note) => ({ ...text, text: note, y: lineAt(3), fill: theme.danger })),
  ];
}

/** The cut with the handle, which is where her hand has it, and the others. */
function placedCuts(picture: TreePicture, stage: PlotStage, lab: Lab) {
  const all = cutsOn(picture, stage.plot, stage.regions);
  // Pruning may take her node away in mid-drag, and her cut must not go with it.
  const moving = handOf(lab).moving.value;
  const [node, axis] = [
    moving?.options.place.node ?? -1,
    moving && axisOf(stage.plot, moving.options.feature),
  ];
  if (moving && axis && !all.some((cut) => cut.node === node))
    all.push({ node, axis, threshold: moving.threshold, pruned: !picture.diagram.id.includes(node) });
  const first = inHand(all, picture, lab) ?? (stage.regions ? all[0] : undefined);
  const held = first && handOf(lab).held(first.node);
  const hers = first && held?.options.feature === stage.plot[first.axis].name ? held : undefined;
  const moved = hers && { threshold: hers.threshold, text: hers.text };
  const others = stage.regions ? all.filter((cut) => cut !== first && !cut.pruned) : [];
  const isNew = stage.motion && first?.node === picture.node;
  return {
    hers,
    current: first && new Placed({ ...first, ...moved }, picture, stage),
    others: others.map((cut) => new Placed(cut, picture, stage)),
    drawn: isNew ? eased(Math.min(1, (stage.motion?.share ?? 1) / DRAWING)) : 1,
  };
}

export function cutLines(picture: TreePicture, stage: PlotStage, lab: Lab): Mark[] {
  const { current, others, drawn } = placedCuts(picture, stage, lab);
  // The regions draw the others; here they only answer the pointer.
  const lines = others.toReversed().map((placed): Mark => ({ ...placed.line(), ...pointing(placed, lab) }));
  if (!current) return lines;
  const look = {
    stroke: stage.theme.accent,
    strokeWidth: 2.5,
    dash: current.cut.pruned ? [6, 4] : undefined,
  };
  stage.labels.avoid([current.line()]);
  return [...lines, { ...current.line(drawn), ...look, ...pointing(current, lab) }];
}

/** All that goes over the points. */
export function cutLabels(picture: TreePicture, stage: PlotStage, lab: Lab): Mark[] {
  const [{ theme, words, labels }, { current, others, hers, drawn }] = [
    stage,
    placedCuts(picture, stage, lab),
  ];
  const marks: Mark[] = [];
  if (current && drawn === 1) {
    const offered = handOf(lab).isFree && !stage.saved;
    if (offered) marks.push(...handleMarks(current, stage, lab));
    labels.avoid(marks);
    if (hers) marks.push(...readingMarks(current, hers, stage));
    if (offered && lab.fit.accepted.value.interventions.length === 0 && !hers) {
      const note = { text: words.t("tree.drag"), fill: theme.accent, insists: true };
      const shares = [0, 0.03, 0.08, 0.12, 0.16].map((back) => current.grip - back);
      const places = shares.flatMap((share) =>
        [1, -1].map((side) => current.beside(note, share, side, HANDLE + 6)),
      );
      marks.push(...labels.at(note, places));
    }
    if (!hers) marks.push(...current.named({ fill: theme.accent, bold: true, insists: true }));
  }
  return [...others.slice(0, MOST_LABELLED).flatMap((placed) => placed.named({ size: 12.5 })), ...marks];
}
