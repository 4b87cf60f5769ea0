/** The data as a hidden layer sees it. */

import { type AxisSpec, axes } from "../../figures/axes";
import type { Mark, Stage } from "../../figures/marks";
import { pointMarks } from "../../figures/points";
import type { HiddenView, NetworkPicture } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Figure } from "../../ui/Figure";
import { Select } from "../../ui/widgets";
import { unitName } from "./tags";

function padded(title: string, low: number, high: number): AxisSpec {
  const margin = (high - low) * 0.06;
  return { title, low: low - margin, high: high + margin };
}

function hiddenMarks(stage: Stage, lab: Lab, view: HiddenView): Mark[] {
  const { words } = stage;
  const { data } = lab;
  const [left, right, bottom, top] = view.bounds;
  const title = (number: number) =>
    view.axes === "directions"
      ? words.t("neural.hidden.direction", { number })
      : unitName(view.layer, number - 1);
  let up = padded(view.axes === "unit" ? words.name(data.target) : title(2), bottom, top);
  if (view.axes === "unit" && data.classes.length > 0)
    up = { ...up, low: -0.5, high: data.classes.length - 0.5, names: data.classes.map(words.name) };
  const { marks, ...frame } = axes(stage, padded(title(1), left, right), up);
  return [
    ...marks,
    ...pointMarks(stage, data, { ...frame, xs: view.xs, ys: view.ys, lit: lab.litRows.value }),
  ];
}

export function Hidden({ picture: { hidden: framed, layers } }: { picture: NetworkPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const asked = useCall("neural.hidden", framed ? null : {});
  const hidden = framed ?? asked.value;
  if (!hidden)
    return <p class="empty">{layers.length > 2 ? t("status.training") : t("neural.hidden.none")}</p>;
  const about = t(`neural.hidden.${hidden.axes}`, { count: layers[hidden.layer]?.size ?? 0 });
  return (
    <>
      <Figure name="hidden-layer" description={about} draw={(stage) => hiddenMarks(stage, lab, hidden)} />
      <div class="toolbar">
        <Select
          label={t("param.seen_by")}
          options={layers.slice(1, -1).map((_, at) => [at + 1, t("neural.layer.number", { number: at + 1 })])}
          value={hidden.layer}
          onChange={(layer) => lab.set("seen_by", layer)}
        />
        <span class="remark">{about}</span>
      </div>
    </>
  );
}
