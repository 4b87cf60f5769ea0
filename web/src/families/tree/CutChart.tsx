/** A feature's score against the threshold, on which a threshold can be picked and dragged. */

import { bisectCenter } from "d3-array";
import { useRef } from "preact/hooks";
import { chart } from "../../figures/chart";
import { Labels } from "../../figures/labels";
import { contains, type Mark, type Point, type Stage } from "../../figures/marks";
import type { CutCurve } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { brief } from "../../words";
import { cutAt, DIRECTIONS, handOf } from "./hand";

export function CutChart({ data }: { data: CutCurve }) {
  const { node, column, feature, score, thresholds, scores, best, best_text } = data;
  const lab = useLab();
  const [hand, { t }, box] = [handOf(lab), lab.words, useRef<HTMLDivElement>(null)];
  // On paper it is about another tree. A candidate's own curve closes once it is chosen, so it cannot be dragged.
  const isLive = () => hand.isFree && !box.current?.closest(".paper");
  const isDragged = () => isLive() && !box.current?.closest(".opened");
  // Beyond the best score there is room for its name.
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const headroom =
    best[1] > (low + high) / 2 ? { high: high + (high - low) / 4 } : { low: low - (high - low) / 4 };
  const framed = (stage: Stage) =>
    chart(stage, {
      series: [{ xs: thresholds, ys: scores, stroke: stage.theme.ink, dots: scores.length <= 40 }],
      across: { title: feature },
      up: { title: score, ...headroom },
    });
  const draw = (stage: Stage): Mark[] => {
    const [{ marks, x, y, box }, { theme }] = [framed(stage), stage];
    const held = isLive() ? hand.held(node) : undefined;
    const hers = held?.options.feature === column ? held : undefined;
    const middle = hers && (hers.options.thresholds[cutAt(hers.options, hers.threshold)] ?? hers.threshold);
    const at = bisectCenter(thresholds, middle ?? best[0]);
    const [peak, now] = [
      { x: x(best[0]), y: y(best[1]) },
      { x: x(thresholds[at]), y: y(scores[at]) },
    ];
    const offered = isLive() && !stage.saved;
    const cursor = offered ? (isDragged() ? "ew-resize" : "pointer") : undefined;
    const pointers: Mark[] = [
      {
        kind: "line",
        points: [now.x, box.y, now.x, box.y + box.height],
        stroke: theme.accent,
        strokeWidth: 1.5,
      },
      { kind: "marker", ...peak, radius: 5, fill: theme.paper, stroke: theme.ink, strokeWidth: 1.5 },
      {
        kind: "marker",
        ...now,
        radius: offered ? 7 : 5,
        fill: theme.accent,
        cursor,
        hint: brief(scores[at]),
      },
    ];
    const labels = new Labels(theme, box).avoid([
      ...marks.filter(({ kind }) => kind === "group"),
      ...pointers,
    ]);
    const near = ({ x, y }: Point) => [0, 16, -16].map((lower) => ({ x, y: y + lower }));
    const strong = { fill: theme.accent, bold: true, insists: true };
    const corners = [0.93, 0.07].flatMap((down) =>
      [0.5, 0.3, 0.7, 0.22, 0.78].map((across) => ({
        x: box.x + across * box.width,
        y: box.y + down * box.height,
      })),
    );
    return [
      ...marks,
      ...(offered ? [{ kind: "rect", ...box, cursor } as const] : []),
      ...pointers,
      ...labels.beside({ text: t("tree.cuts.best", { threshold: best_text }), insists: true }, near(peak), 6),
      ...(now.x === peak.x ? [] : labels.beside({ text: t("tree.cuts.yours"), ...strong }, near(now), 7)),
      ...(offered && !hers
        ? labels.at({ text: t("tree.drag.curve"), fill: theme.accent, size: 12.5, insists: true }, corners)
        : []),
    ];
  };
  const under = (point: Point, stage: Stage) => {
    const { x, box } = framed(stage);
    const within = contains({ ...box, x: box.x - 10, width: box.width + 20 }, point);
    return { within, threshold: thresholds[bisectCenter(thresholds, x.invert(point.x))] };
  };
  const press = (_: unknown, start: Point, stage: Stage) => {
    if (!isDragged() || !under(start, stage).within) return undefined;
    const move = hand.take(node, column);
    return (point: Point) => move(under(point, stage).threshold);
  };
  const pick = (_: unknown, point: Point, stage: Stage) => {
    const { within, threshold } = under(point, stage);
    if (within && isLive()) hand.put(node, column, threshold);
  };
  const key = ({ key }: KeyboardEvent) => {
    if (!DIRECTIONS[key] || !isLive()) return false;
    hand.nudge(node, column, best[0], DIRECTIONS[key]);
    return true;
  };
  const description = t("tree.cuts.description", { score, feature, threshold: best_text });
  return (
    <div class="inset tree-cuts" ref={box}>
      <Figure name="thresholds" {...{ description, draw }} onPress={press} onPick={pick} onKey={key} />
    </div>
  );
}
