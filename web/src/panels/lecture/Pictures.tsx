/** The one picture of a lecture, or those that a lesson's page or an embed asks for. */

import type { Tab } from "../../families/types";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { welcomeOf } from "../../state/welcome";
import { InsetView } from "../../ui/Blocks";
import { Select } from "../../ui/widgets";
import { columnsTab } from "../columns";
import { ShapedTable } from "../data/TableView";
import { WIDGET } from "../lessons/Stage";
import { viewsOf } from "../simple/views";
import { type SlideTable, useSlideTable } from "./table";

const PANES = ["model", "data", "scores"] as const;

function available(lab: Lab): Tab[] {
  return PANES.flatMap((pane) => viewsOf(lab, pane).tabs);
}

export interface Pictures {
  shown: Tab[];
  table: SlideTable;
}

/** What there is to look at before the model has anything to show: every feature, if that can be. */
function dataPicture(lab: Lab, table: SlideTable): Tab | undefined {
  const { tabs, usual } = viewsOf(lab, "data");
  const named = (id: string) => tabs.find((tab) => tab.id === id);
  const isPlotted = lab.data.features.length <= 2 && named("plot");
  const bars = lab.hides("columns") || lab.hides("data-pane") ? undefined : columnsTab;
  return isPlotted || (table.fits && named("table")) || (usual?.id === "table" ? bars : usual);
}

function onShow(lab: Lab, table: SlideTable): Tab[] {
  const tabs = available(lab);
  const among = (ids: unknown[]) => ids.flatMap((id) => tabs.filter((tab) => tab.id === id));
  const welcome = welcomeOf(lab);
  const asked = [
    among([lab.notes.value.projected]),
    // A table of data is never the second, where it would have room for few rows.
    among(lab.shown.value.filter((id, place) => place === 0 || id !== "table")),
  ].find((choice) => choice.length > 0);
  if (asked) return asked;
  const [usual] = among([
    ...PANES.map((pane) => lab.scene.settings[`${pane}_tab`]),
    // An opening's question is about its points, which the hall must therefore see.
    welcome?.opening.data === lab.scene.data ? "plot" : welcome?.beside,
    "plot",
    tabs[0]?.id,
  ]);
  return usual ? [(usual.isBare?.(lab) && dataPicture(lab, table)) || usual] : [];
}

export function usePictures(audience: Lab): Pictures {
  const table = useSlideTable(audience);
  return { table, shown: onShow(audience, table) };
}

function Picture({ tab, table }: { tab?: Tab; table: SlideTable }) {
  const lab = useLab();
  if (!tab) return null;
  const { id, label, View, standsAlone } = tab;
  return (
    <section key={`${lab.fit.setup.value.family}${id}`} class="pane-body" aria-label={lab.words.t(label)}>
      {id === "table" ? (
        <ShapedTable key={JSON.stringify(table.sizes)} {...table.shape} />
      ) : (
        (lab.frame || standsAlone) && <View picture={lab.frame?.picture as never} />
      )}
    </section>
  );
}

export function MainPicture({ shown, table }: Pictures) {
  const lab = useLab();
  const widget = lab.shown.value.includes(WIDGET) && lab.stagedPage.value?.widget;
  if (!widget) return <Picture tab={shown[0]} table={table} />;
  return (
    <div class="pane-body lesson-widget">
      <InsetView name={widget} />
    </div>
  );
}

/** It goes under the words, so that the main one keeps the whole height. */
export function SecondPicture({ shown, table }: Pictures) {
  return <Picture tab={shown[1]} table={table} />;
}

export function PictureChoice({ shown }: { shown: Tab[] }) {
  const lab = useLab();
  const { t } = lab.words;
  const tabs = [...new Map([...available(lab), ...shown].map((tab) => [tab.id, tab])).values()];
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
