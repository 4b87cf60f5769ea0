/** The tree's charts: error by step, the pruning sequence, and importances. */

import { chart, lookOf, type Series } from "../../figures/chart";
import { fitText, type Mark, type Point, type Stage, textWidth } from "../../figures/marks";
import { fitApart } from "../../figures/names";
import type { Subtrees } from "../../generated/messages";
import { useCall, useLab, useStream } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Figure } from "../../ui/Figure";
import { Message } from "../../ui/widgets";
import { brief } from "../../words";

function errorAxis({ words, data }: Lab, { height }: Stage, series: Series[]) {
  const mse = textWidth(words.t("tree.axis.mse")) > height - 30 ? "tree.axis.mse.short" : "tree.axis.mse";
  const flawless = series.every(({ ys }) => !Array.from(ys).some((error) => error > 0));
  return {
    title: words.t(data.task === "regression" ? mse : "tree.axis.error"),
    low: 0,
    ...(flawless && { high: 1 }),
  };
}

export function ErrorCurves() {
  const lab = useLab();
  const { t } = lab.words;
  const { value: curves } = useCall("tree.curves", {}, lab.fitKey.value);
  if (!curves) return null;
  const xs = Array.from(curves.steps, (step) => step + 1);
  const framed = (stage: Stage) => {
    const series = (["train", "validation", "test"] as const).flatMap((rows): Series[] => {
      const ys = curves[rows];
      return ys
        ? [{ label: t(`rows.${rows}`), xs, ys, dots: xs.length <= 20, ...lookOf(stage.theme, rows) }]
        : [];
    });
    const cursor = (lab.frame?.timeline.step ?? 0) + 1;
    return chart(stage, {
      series,
      across: { title: t("tree.axis.step"), whole: true },
      up: errorAxis(lab, stage, series),
      cursor,
    });
  };
  const draw = (stage: Stage): Mark[] => {
    const { marks, x, box } = framed(stage);
    if (curves.pruning_starts === null) return marks;
    const left = x(curves.pruning_starts + 1);
    const width = box.x + box.width - left;
    const label = {
      text: fitText(t("tree.pruning_starts"), width, 12),
      size: 12,
      fill: stage.theme.muted,
      halo: stage.theme.wash,
    };
    return [
      { kind: "rect", ...box, x: left, width, fill: stage.theme.wash },
      ...marks,
      { kind: "text", ...label, x: left + width / 2, y: box.y + 10, align: "center" },
    ];
  };
  return (
    <Figure
      name="error-by-step"
      description={t("tree.curves.description", { error: brief(curves.train.at(-1) ?? 0) })}
      draw={draw}
      onPick={(_, point, stage) => lab.goTo(Math.max(0, Math.round(framed(stage).x.invert(point.x)) - 1))}
    />
  );
}

function sequenceChart(lab: Lab, stage: Stage, subtrees: Subtrees) {
  const { alphas, typical, train, cross_validated, in_parts, chosen } = subtrees;
  const { t } = lab.words;
  // The axis is logarithmic, so the unpruned tree, whose α is 0, stands a little left of the first cut.
  const first = (typical[1] ?? 1) / 2;
  const xs = [
    ...Array.from(alphas, (alpha, at) => alpha || first * (at ? 1.5 : 1)),
    1.3 * (typical.at(-1) || 1),
  ];
  const held = (ys: ArrayLike<number>) => [...Array.from(ys), ys[ys.length - 1] as number];
  const series: Series[] = [
    { label: t("rows.train"), xs, ys: held(train), stepped: true, ...lookOf(stage.theme, "train") },
  ];
  const saysParts = in_parts && textWidth(t("tree.cross_validated_in_parts")) < stage.width / 2;
  if (cross_validated)
    series.push({
      label: t(saysParts ? "tree.cross_validated_in_parts" : "tree.cross_validated"),
      xs,
      ys: held(cross_validated),
      stepped: true,
      ...lookOf(stage.theme, "validation"),
    });
  const cursor = Math.sqrt((xs[chosen] as number) * (xs[chosen + 1] as number));
  return {
    xs,
    ...chart(stage, {
      series,
      across: { title: "ccp_alpha", log: true },
      up: errorAxis(lab, stage, series),
      cursor,
    }),
  };
}

export function AlphaSlider() {
  const lab = useLab();
  const { t } = lab.words;
  const { value: subtrees, error } = useStream("tree.subtrees", {}, lab.fitKey.value);
  if (!subtrees) return <Message notice={error} />;
  const { alphas, typical, leaves, rows, chosen } = subtrees;
  const locked = lab.locks("ccp_alpha");
  const choose = (at: number) =>
    locked || lab.configure({ pruning: "cost_complexity", ccp_alpha: Number(typical[at]?.toPrecision(8)) });
  const chooseAt = (point: Point, stage: Stage) => {
    const { x, xs } = sequenceChart(lab, stage, subtrees);
    choose(xs.slice(1, -1).filter((alpha) => x(alpha) <= point.x).length);
  };
  const alpha = alphas[chosen] as number;
  const now = t("tree.alpha.now", {
    leaves: leaves[chosen] as number,
    alpha: brief(alpha),
    book: brief(alpha * rows),
  });
  // The thumb follows the scene, which is ahead of the fit while it is being dragged.
  const { pruning, ccp_alpha } = lab.scene.settings;
  const asked = Array.from(typical).findIndex((value) => Number(value.toPrecision(8)) === ccp_alpha);
  return (
    <>
      <Figure
        name="pruning-sequence"
        description={t("tree.alpha.description")}
        draw={(stage) => sequenceChart(lab, stage, subtrees).marks}
        onPick={(_, point, stage) => chooseAt(point, stage)}
      />
      <input
        class="tree-alpha"
        type="range"
        max={alphas.length - 1}
        value={pruning === "cost_complexity" && asked >= 0 ? asked : chosen}
        disabled={locked}
        aria-label={t("tree.alpha.slider")}
        aria-valuetext={now}
        onInput={(event) => choose(event.currentTarget.valueAsNumber)}
      />
      <p class="remark tree-alpha">{now}</p>
    </>
  );
}

export function Importances() {
  const { data, words } = useLab();
  const { value: shares } = useCall("tree.importances", {});
  if (shares?.length !== data.features.length) return null;
  const ranked = data.features
    .map((feature, index) => ({ index, name: words.name(feature), share: shares[index] as number }))
    .sort((a, b) => b.share - a.share);
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  const draw = ({ width, height, theme }: Stage): Mark[] => {
    const shown = ranked.slice(0, Math.floor((height - 30) / 20));
    const pitch = Math.min(34, (height - 30) / shown.length);
    const left = 16 + Math.min(0.4 * width, Math.max(...shown.map(({ name }) => textWidth(name))));
    const shorten = fitApart(
      ranked.map(({ name }) => name),
      left - 15,
    );
    return shown.flatMap(({ index, name, share }, place): Mark[] => {
      const y = 6 + (place + 0.5) * pitch;
      const length = ((width - left - 60) * share) / (ranked[0]?.share || 1);
      const bar = { x: left, y: y - 0.3 * pitch, width: length, height: 0.6 * pitch };
      const tag = `feature:${index}`;
      return [
        { kind: "text", text: shorten(name), x: left - 8, y, align: "end", fill: theme.ink, tag },
        { kind: "rect", ...bar, radius: 2, fill: theme.accent },
        { kind: "text", text: percent(share), x: left + length + 6, y, fill: theme.muted },
      ];
    });
  };
  const listed = ranked.slice(0, 10).map(({ name, share }) => `${name} ${percent(share)}`);
  return (
    <Figure
      name="importances"
      description={words.t("tree.importances.description", { shares: listed.join(", ") })}
      draw={draw}
    />
  );
}
