/** Loss, score and the size of each layer's gradient, epoch by epoch. */

import { chart, lookOf, type Series } from "../../figures/chart";
import type { Mark, Stage } from "../../figures/marks";
import { curveLook } from "../../figures/theme";
import type { NetworkPicture } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { longestStride } from "../../state/player";
import { SettingChoice } from "../../ui/Control";
import { Figure } from "../../ui/Figure";
import { Tick } from "../../ui/widgets";
import { brief } from "../../words";

const KINDS = ["loss", "score", "gradient"] as const;
type Kind = (typeof KINDS)[number];

function seriesOf({ theme, words }: Stage, { curves }: NetworkPicture, kind: Kind): Series[] {
  const xs = curves.epochs;
  if (kind === "gradient") {
    return curves.gradients.map((ys, at) => {
      const label = words.t("neural.layer.number", { number: at + 1 });
      return { label, xs, ys, ...curveLook(theme, at) };
    });
  }
  return (["train", "validation"] as const)
    .map((rows) => ({
      label: words.t(`rows.${rows}`),
      xs,
      ys: curves[`${rows}_${kind}`],
      ...lookOf(theme, rows),
    }))
    .filter(({ ys }) => Array.from(ys).some(Number.isFinite));
}

function titleOf(lab: Lab, kind: Kind): string {
  return lab.words.t(kind === "score" ? `score.${lab.data.task}` : `neural.curve.${kind}`);
}

function curveMarks(stage: Stage, lab: Lab, picture: NetworkPicture, kind: Kind, log: boolean): Mark[] {
  const { theme, words } = stage;
  const { epoch, curves, best_epoch: best } = picture;
  const series = seriesOf(stage, picture, kind);
  const lowest = Math.min(...series.flatMap(({ ys }) => Array.from(ys).filter(Number.isFinite)));
  const range =
    kind === "score" ? { low: lowest < -1 ? -1 : undefined, high: 1 } : { low: log ? undefined : 0, log };
  const { marks, x, box } = chart(stage, {
    series,
    across: {
      title: words.t("neural.epoch"),
      whole: true,
      low: 0,
      high: Math.max(1, epoch, curves.epochs[curves.epochs.length - 1] ?? 0),
    },
    up: { title: titleOf(lab, kind), ...range },
    cursor: epoch,
  });
  const flag = (at: number, fill: string, hint: string): Mark[] =>
    x(at) > box.x + box.width + 1
      ? []
      : [{ kind: "marker", shape: "triangle", x: x(at), y: box.y + box.height - 4, radius: 4.5, fill, hint }];
  const epochSteps = longestStride(lab.frame?.timeline);
  const changes = lab.scene.interventions.flatMap(({ step, rate }) =>
    flag(
      Number(step) / epochSteps,
      theme.danger,
      rate ? `η = ${brief(Number(rate))}` : words.t("neural.weight_was_set"),
    ),
  );
  return [
    ...marks,
    ...changes,
    ...(best ? flag(best, theme.accent, words.t("neural.best_epoch", { epoch: best })) : []),
  ];
}

export function Curves({ picture }: { picture: NetworkPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const kind = KINDS.find((name) => name === lab.scene.settings.curve) ?? "loss";
  const log = kind === "gradient" || (kind === "loss" && lab.scene.settings.log_scale === true);
  const { epochs, train_loss: losses, sampled } = picture.curves;
  const description = t("neural.curves.description", {
    title: titleOf(lab, kind),
    epochs: epochs[epochs.length - 1] ?? 0,
    first: brief(losses[0] ?? Number.NaN),
    last: brief(losses[losses.length - 1] ?? Number.NaN),
  });
  return (
    <>
      <Figure
        name="curves"
        description={description}
        draw={(stage) => curveMarks(stage, lab, picture, kind, log)}
      />
      <div class={lab.scene.settings.scores_tab ? "toolbar" : "toolbar on-request"}>
        <SettingChoice
          name="curve"
          options={KINDS.map((name) => [name, t(`param.curve.is.${name}`)])}
          value={kind}
          sideBySide
        />
        {kind === "loss" && !lab.hides("log_scale") && (
          <Tick on={log} onChange={() => lab.set("log_scale", !log)}>
            {t("param.log_scale")}
          </Tick>
        )}
        {sampled > 0 && <span class="remark">{t("neural.sampled", { count: sampled })}</span>}
      </div>
    </>
  );
}
