/** Which tabs each pane has. */

import { familyOf } from "../families";
import type { Tab } from "../families/types";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { DataPlot } from "./DataPlot";
import { TableView } from "./data";
import { scoreTabs } from "./judge";
import { practiceTabs } from "./practice";
import { Worked } from "./Worked";

function PlotTab() {
  const { plot } = useLab().data;
  return plot && <DataPlot plot={plot} />;
}

const DATA_TABS: Tab[] = [
  { id: "plot", label: "tab.plot", View: PlotTab, when: (lab) => lab.data.plot !== null, standsAlone: true },
  { id: "table", label: "tab.table", View: () => <TableView />, standsAlone: true },
];
const WORKED_TAB: Tab = { id: "worked", label: "tab.worked", View: Worked };

export function paneTabs(lab: Lab): Record<"model" | "data" | "worked" | "scores", Tab[]> {
  const family = familyOf(lab);
  return {
    model: family.modelTabs,
    data: [...DATA_TABS, ...(family.dataTabs ?? [])],
    worked: [WORKED_TAB, ...(family.workedTabs ?? []), ...practiceTabs],
    scores: [...(family.scoreTabs ?? []), ...scoreTabs],
  };
}
