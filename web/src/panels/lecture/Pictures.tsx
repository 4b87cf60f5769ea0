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

function available(lab: Lab): Tab[] {
  return PANES.flatMap((pane) => viewsOf(lab, pane).tabs);
}

function onShow(lab: Lab): Tab[] {
  const tabs = available(lab);
  const among = (ids: unknown[]) => ids.flatMap((id) => tabs.filter((tab) => tab.id === id));
  const welcome = welcomeOf(lab);
  const choices = [
    among([lab.notes.value.projected]),
    // A table of data is never the second, where it would have room for few rows.
    among(lab.shown.value.filter((id, place) => place === 0 || id !== "table")),
    among(PANES.map((pane) => lab.scene.settings[`${pane}_tab`])).slice(0, 1),
    // An opening's question is about its points, which the hall must therefore see.
    among([welcome?.opening.data === lab.scene.data ? "plot" : welcome?.beside, "plot"]).slice(0, 1),
    tabs.slice(0, 1),
  ];
  return choices.find((choice) => choice.length > 0) ?? [];
}

function Picture({ tab }: { tab?: Tab }) {
  const lab = useLab();
  if (!tab) return null;
  const { id, label, View, standsAlone } = tab;
  return (
    <section key={`${lab.fit.setup.value.family}${id}`} class="pane-body" aria-label={lab.words.t(label)}>
      {(lab.frame || standsAlone) && <View picture={lab.frame?.picture as never} />}
    </section>
  );
}

export function MainPicture() {
  const lab = useLab();
  const widget = lab.shown.value.includes(WIDGET) && lab.stagedPage.value?.widget;
  if (!widget) return <Picture tab={onShow(lab)[0]} />;
  return (
    <div class="pane-body lesson-widget">
      <InsetView name={widget} />
    </div>
  );
}

/** It goes under the words, so that the main one keeps the whole height. */
export function SecondPicture() {
  return <Picture tab={onShow(useLab())[1]} />;
}

export function PictureChoice() {
  const lab = useLab();
  const { t } = lab.words;
  const [tabs, shown] = [available(lab), onShow(lab)];
  if (tabs.length <= shown.length || (lab.hides("tabs") && !lab.stagedPage.value)) return null;
  return (
    <Select
      label={t("lecture.picture")}
      options={tabs.map(({ id, label }) => [id, t(label)])}
      value={shown[0]?.id ?? ""}
      onChange={(id) => lab.note("projected", id)}
    />
  );
}
