/** The primal and the dual objective, closing in on each other. */

import { chart } from "../../figures/chart";
import type { Stage } from "../../figures/marks";
import type { SvmPicture } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { brief } from "../../words";
import { svmName } from "./shown";

/** The first steps' primal can be huge, and would flatten all the rest. */
const HEADROOM = 5;

export function Objectives({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { steps, primal, dual } = picture.curve;
  const now = { primal: brief(picture.primal ?? Number.POSITIVE_INFINITY, 4), dual: brief(picture.dual, 4) };
  const pair = picture.pairs.length > 1 && picture.pairs[picture.svm];
  const title = t("svm.updates") + (pair ? ` (${svmName(lab, pair)})` : "");
  const dots = steps.length <= 12;
  const ceiling = HEADROOM * Math.max(primal.at(-1) ?? 0, dual.at(-1) ?? 0);
  const draw = (stage: Stage) =>
    chart(stage, {
      series: [
        {
          label: t("svm.primal", now),
          xs: steps,
          ys: primal,
          stroke: stage.theme.muted,
          dash: [6, 3],
          dots,
        },
        { label: t("svm.dual", now), xs: steps, ys: dual, stroke: stage.theme.ink, dots },
      ],
      across: { title: title, whole: true },
      up:
        primal.some((value) => Number.isFinite(value) && value > ceiling) && ceiling > 0
          ? { low: 0, high: ceiling }
          : {},
      cursor: Math.min(lab.frame?.timeline.step ?? 0, picture.steps),
    }).marks;
  return <Figure name="objectives" description={t("svm.objectives.description", now)} draw={draw} />;
}
