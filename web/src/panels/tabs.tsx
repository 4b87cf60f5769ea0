/** Which tabs each pane has. */

import { FAMILIES, familyOf } from "../families";
import type { FamilyView, Tab } from "../families/types";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { longestStride } from "../state/player";
import { codeTab } from "./code";
import { columnsTab, mistakesTab, relianceTab } from "./columns";
import { DataPlot } from "./DataPlot";
import { TableView } from "./data";
import { isDrawn } from "./data/Gallery";
import { scoreTabs } from "./evaluate";
import { imagesTab } from "./images";
import type { PaneName } from "./Pane";
import { practiceTabs } from "./practice";
import { Worked } from "./Worked";

/** A plot or a curve of one point says nothing, and is left out unless it is asked for by name. */
function unless(isOnePoint: (lab: Lab) => boolean, tab: Tab): Tab {
  const isAsked = ({ shown, scene: { settings } }: Lab) =>
    shown.value.length > 0 || [settings.data_tab, settings.scores_tab].includes(tab.id);
  return { ...tab, when: (lab) => (tab.when?.(lab) ?? true) && (isAsked(lab) || !isOnePoint(lab)) };
}

/** Points that are drawn by hand have to begin with one. */
const hasOneRow = ({ data, scene }: Lab) => data.roles.length === 1 && !isDrawn(scene.data);

function hasOneStride({ frame }: Lab): boolean {
  const timeline = frame?.timeline;
  return timeline?.strides.length ? timeline.last <= longestStride(timeline) : timeline?.last === 0;
}

function PlotTab() {
  const { plot } = useLab().data;
  return plot && <DataPlot plot={plot} />;
}

const DATA_TABS: Tab[] = [
  imagesTab,
  unless(hasOneRow, {
    id: "plot",
    label: "tab.plot",
    View: PlotTab,
    when: (lab) => lab.data.plot !== null,
    standsAlone: true,
  }),
  columnsTab,
  mistakesTab,
  { id: "table", label: "tab.table", View: () => <TableView />, standsAlone: true },
];
const WORKED_TAB: Tab = { id: "worked", label: "tab.worked", View: () => <Worked concludes /> };

export const TAB_IDS = FAMILIES.flatMap((family) =>
  Object.values(tabsOf(family))
    .flat()
    .map(({ id }) => id),
);

export function paneTabs(lab: Lab) {
  return tabsOf(familyOf(lab));
}

function tabsOf(family: FamilyView): Record<PaneName, Tab[]> {
  return {
    model: [...family.modelTabs, relianceTab],
    data: [...DATA_TABS, ...(family.dataTabs ?? []).map((tab) => unless(hasOneRow, tab))],
    worked: [WORKED_TAB, ...(family.workedTabs ?? []), ...practiceTabs, codeTab],
    scores: [
      ...(family.scoreTabs ?? []).map((tab) => unless(hasOneStride, tab)),
      ...scoreTabs.map((tab) => (tab.id === "predict" ? tab : unless(hasOneRow, tab))),
    ],
  };
}
