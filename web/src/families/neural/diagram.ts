/** The network's diagram, put together from its weights, units, signals and captions. */

import { type Mark, type Stage, textWidth } from "../../figures/marks";
import type { NetworkPicture } from "../../generated/messages";
import { captions } from "./captions";
import { edgesOf, FOOT, layout, SMALL } from "./layout";
import { carriedIn, type Front, hasReached, signalMarks } from "./signals";
import { weightTag } from "./tags";
import { unitMarks } from "./units";
import { type WeightOptions, weightMarks } from "./weights";

interface DiagramOptions extends WeightOptions {
  editable: boolean;
  /** How far down the traced edge is being pulled. */
  pull: number;
  front: Front | undefined;
}

/** One line of notes, the most needed first, for as long as there is room. */
function notes(stage: Stage, picture: NetworkPicture, { front, draggable }: DiagramOptions): Mark[] {
  const { theme } = stage;
  const { t } = stage.words;
  const dead = picture.layers.reduce((sum, layer) => sum + layer.dead.length, 0);
  const row = picture.batch[picture.followed] + 1;
  const carried = front?.carries ?? carriedIn(picture);
  const wanted: [string | false | undefined, string][] = [
    [t("neural.positive"), theme.positive],
    [t("neural.negative"), theme.negative],
    [dead > 0 && t("neural.dead_count", { count: dead }), theme.danger],
    [carried && t(`neural.values.${carried}`, { row }), theme.ink],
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
  const { front, pull, traced } = options;
  const places = layout(stage, layers, carriedIn(picture) !== undefined);
  const edges = edgesOf(layers, places).map((edge) =>
    weightTag(edge.weight) === traced ? { ...edge, pull } : edge,
  );
  const { lines, over } = weightMarks(stage, layers, places, edges, options);
  return [
    ...lines,
    ...(front ? signalMarks(stage, picture, edges, front) : []),
    ...layers.flatMap((_, n) => unitMarks(stage, picture, n, places, hasReached(front, n))),
    ...over,
    ...layers.flatMap((_, n) => captions(stage, layers, n, places, options.editable)),
    ...notes(stage, picture, options),
  ];
}
