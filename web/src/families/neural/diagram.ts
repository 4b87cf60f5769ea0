/** The network's diagram, put together from its weights, units, signals and captions. */

import { type Mark, type Stage, textWidth } from "../../figures/marks";
import type { NetworkPicture } from "../../generated/messages";
import { captions, FOOT, SMALL } from "./captions";
import { edgesOf, layout } from "./layout";
import { goesBack, hasReached, signalMarks } from "./signals";
import { weightTag } from "./tags";
import { unitMarks } from "./units";
import { type WeightOptions, weightMarks } from "./weights";

interface DiagramOptions extends WeightOptions {
  editable: boolean;
  /** How far down the traced edge is being pulled. */
  pull: number;
  /** Of the signals' way. */
  share: number;
}

/** One line of notes, the most needed first, for as long as there is room. */
function notes(stage: Stage, picture: NetworkPicture, numbered: boolean, draggable: boolean): Mark[] {
  const { theme } = stage;
  const { t } = stage.words;
  const dead = picture.layers.reduce((sum, layer) => sum + layer.dead.length, 0);
  const row = picture.batch[picture.followed] + 1;
  const wanted: [string | false, string][] = [
    [t("neural.positive"), theme.positive],
    [t("neural.negative"), theme.negative],
    [dead > 0 && t("neural.dead_count", { count: dead }), theme.danger],
    [numbered && t(`neural.values.${goesBack(picture) ? "delta" : "a"}`, { row }), theme.ink],
    [draggable && !stage.saved && t("neural.drag_weight"), theme.muted],
  ];
  const marks: Mark[] = [];
  let x = 4;
  for (const [text, fill] of wanted) {
    if (!text || x + textWidth(text, SMALL) > stage.width) continue;
    marks.push({ kind: "text", text, x, y: stage.height - FOOT / 2, size: SMALL, fill });
    x += textWidth(text, SMALL) + 12;
  }
  return marks;
}

export function diagram(stage: Stage, picture: NetworkPicture, options: DiagramOptions): Mark[] {
  const { layers } = picture;
  const { share, pull, traced } = options;
  const places = layout(stage, layers);
  const edges = edgesOf(layers, places).map((edge) =>
    weightTag(edge.weight) === traced ? { ...edge, pull } : edge,
  );
  const { lines, over } = weightMarks(stage, layers, places, edges, options);
  return [
    ...lines,
    ...signalMarks(stage, picture, edges, share),
    ...layers.flatMap((_, n) => unitMarks(stage, picture, n, places, hasReached(picture, n, share))),
    ...over,
    ...layers.flatMap((_, n) => captions(stage, layers, n, places.boxes, options.editable)),
    ...notes(stage, picture, places.numbered, options.draggable),
  ];
}
