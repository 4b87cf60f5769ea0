/** The map of cross-validated score over C and γ. Choosing a cell applies it. */

import { extent } from "d3-array";
import { axes } from "../../figures/axes";
import type { Mark, Stage } from "../../figures/marks";
import { tint } from "../../figures/theme";
import { MapState, type SvmMap } from "../../generated/messages";
import { useLab, useStream } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Figure } from "../../ui/Figure";
import { Message } from "../../ui/widgets";
import { brief, scoreText } from "../../words";

function settingsOf({ C, gamma }: SvmMap, cell: number): { C?: number; gamma?: number } {
  return { C: C[cell % C.length], ...(gamma.length > 0 && { gamma: gamma[Math.floor(cell / C.length)] }) };
}

function describe({ data }: Lab, map: SvmMap, cell: number): string {
  const { C = 0, gamma } = settingsOf(map, cell);
  const [score, spread] = [map.scores, map.spreads].map((values) => scoreText(values[cell], data.task));
  return `C = ${brief(C)}${gamma === undefined ? "" : `, γ = ${brief(gamma)}`}: ${score} ± ${spread}`;
}

function mapMarks(stage: Stage, lab: Lab, map: SvmMap): Mark[] {
  const { theme } = stage;
  const named = (title: string, values: number[]) => ({
    title,
    names: values.map((value) => brief(value)),
    low: -0.5,
    high: Math.max(1, values.length) - 0.5,
  });
  const flat = map.gamma.length === 0;
  const area = {
    x: 0,
    y: flat ? stage.height / 2 - 60 : 0,
    width: stage.width,
    height: flat ? 120 : stage.height,
  };
  const { x, y, marks } = axes(stage, named("C", map.C), named(flat ? "" : "γ", map.gamma), {
    area,
    grid: false,
  });
  const [width, height] = [x(1) - x(0), y(0) - y(1)];
  const [least = 0, most = 1] = extent(map.scores);
  const worst = Math.max(least, Math.min(0, most - 1)); // R² has no floor
  const current = lab.scene.settings;
  const cells = Array.from(map.states).flatMap((state, cell): Mark[] => {
    if (state === MapState.waiting) return [];
    const centre = { x: x(cell % map.C.length), y: y(Math.floor(cell / map.C.length)) };
    const label = {
      kind: "text",
      ...centre,
      align: "center",
      size: Math.min(12, width / 3.7),
      fill: theme.ink,
    } as const;
    if (state === MapState.impossible) return [{ ...label, text: "–" }];
    const score = map.scores[cell] as number;
    const share = Math.max(0, (score - worst) / (most - worst || 1));
    const applied = Object.entries(settingsOf(map, cell)).every(([name, value]) => current[name] === value);
    const box = {
      x: centre.x - width / 2 + 1,
      y: centre.y - height / 2 + 1,
      width: width - 2,
      height: height - 2,
    };
    const paint = {
      fill: tint(theme, theme.muted, 0.04 + 0.5 * share ** 3),
      ...(applied && { stroke: theme.accent, strokeWidth: 2.5 }),
    };
    const text = scoreText(score, lab.data.task) + (state === MapState.unconverged ? "*" : "");
    return [
      { kind: "rect", ...box, ...paint, tag: `cell:${cell}`, hint: describe(lab, map, cell) },
      { ...label, text, bold: cell === map.best },
    ];
  });
  return [...marks, ...cells];
}

export function Tuning() {
  const lab = useLab();
  const { t } = lab.words;
  // The map stays as it is when one of its cells is applied.
  const { value: map, error, running } = useStream("svm.tune", {}, lab.sweepKey("C", "gamma"));
  if (!map) return error ? <Message notice={error} /> : <p class="empty">{t("status.training")}</p>;
  const apply = (tag: string | undefined) => {
    if (tag && !["C", "gamma"].some(lab.locksSetting))
      lab.configure(settingsOf(map, Number(tag.slice("cell:".length))));
  };
  const remark = [
    t(map.rows < map.of ? "svm.map.sample" : "svm.map.how", { folds: map.folds, rows: map.rows, of: map.of }),
    map.best === null || running ? "" : t("svm.map.best", { cell: describe(lab, map, map.best) }),
    map.states.includes(MapState.unconverged) ? t("svm.map.unconverged") : "",
  ].join(" ");
  return (
    <>
      <Figure name="tuning" description={remark} draw={(stage) => mapMarks(stage, lab, map)} onPick={apply} />
      <p class="remark svm-map" aria-busy={running}>
        {remark}
      </p>
    </>
  );
}
