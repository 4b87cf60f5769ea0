/** The one picture of a lecture, or those that a lesson's page or an embed asks for. */

import type { Tab } from "../../families/types";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { welcomeOf } from "../../state/welcome";
import { InsetView } from "../../ui/Blocks";
import { Select } from "../../ui/widgets";
import { WIDGET } from "../lessons/Stage";
import { viewsOf } from "../simple/views";

const PANES = ["model", "data", "scores"] as const;
/** A table of data is never the second, where it would have room for two rows. */
const MOST_AT_ONCE = 2;

function available(lab: Lab): Tab[] {
  return PANES.flatMap((pane) => viewsOf(lab, pane).tabs);
}

function onShow(lab: Lab): Tab[] {
  const tabs = available(lab);
  const among = (ids: unknown[]) => ids.flatMap((id) => tabs.filter((tab) => tab.id === id));
  const choices = [
    among([lab.notes.value.projected]),
    among(lab.shown.value.filter((id, place) => place === 0 || id !== "table")).slice(0, MOST_AT_ONCE),
    among(PANES.map((pane) => lab.scene.settings[`${pane}_tab`])).slice(0, 1),
    among([welcomeOf(lab)?.beside, "plot"]).slice(0, 1),
    tabs.slice(0, 1),
  ];
  return choices.find((choice) => choice.length > 0) ?? [];
}

export function Pictures() {
  const lab = useLab();
  const widget = lab.shown.value.includes(WIDGET) && lab.stagedPage.value?.widget;
  return (
    <>
      {widget && (
        <div class="pane-body lesson-widget">
          <InsetView name={widget} />
        </div>
      )}
      {onShow(lab).map(({ id, label, View, standsAlone }) => (
        <section key={`${lab.fit.setup.value.family}${id}`} class="pane-body" aria-label={lab.words.t(label)}>
          {(lab.frame || standsAlone) && <View picture={lab.frame?.picture as never} />}
        </section>
      ))}
    </>
  );
}

export function PictureChoice() {
  const lab = useLab();
  const { t } = lab.words;
  const [tabs, shown] = [available(lab), onShow(lab)];
  if (tabs.length <= shown.length || lab.hides("tabs")) return null;
  return (
    <Select
      label={t("lecture.picture")}
      options={tabs.map(({ id, label }) => [id, t(label)])}
      value={shown[0]?.id ?? ""}
      onChange={(id) => lab.note("projected", id)}
    />
  );
}
