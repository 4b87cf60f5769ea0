/** The views made for tables: the columns one by one, what the model relies on, and its worst mistakes. */

import { familyOf } from "../../families";
import type { Tab } from "../../families/types";
import gallery from "../../generated/gallery.json";
import type { Lab } from "../../state/lab";
import { addStyles } from "../../styles";
import { Columns } from "./Columns";
import styles from "./columns.css";
import { Mistakes } from "./Mistakes";
import { Reliance } from "./Reliance";

addStyles(styles);

/** Bars show categories better than a plot does. */
function lacksNumbers({ data: { plot } }: Lab): boolean {
  return plot === null || (plot.x.names !== null && plot.y.names !== null);
}

/** A homework table can be read whole, and a plot of all the features has already said everything. */
function hasMoreToSay(lab: Lab): boolean {
  const { roles, features, plot } = lab.data;
  const plotted = !lacksNumbers(lab) && features.length <= 2 && plot?.choices.length === features.length;
  return roles.length > gallery.homeworkRows && !plotted;
}

/** Steps are seen in the family's own view, and whoever wrote a lesson or framed a lab had that view in mind. */
function wantsOwnView(lab: Lab): boolean {
  const { lesson, show } = lab.options.value;
  return lab.scene.step !== null || lab.player.playing.value || !!lesson || !!show || lab.hides("tabs");
}

function tab(id: string, View: Tab["View"]): Tab {
  const when = (lab: Lab) => hasMoreToSay(lab) || lab.shown.value.includes(id);
  return { id, label: `${id}.tab`, View, when };
}

export const columnsTab: Tab = {
  ...tab("columns", Columns),
  standsAlone: true,
  opensFirst: (lab) => lacksNumbers(lab) && !lab.scene.settings.x_axis && !lab.scene.settings.y_axis,
};
export const relianceTab: Tab = {
  ...tab("reliance", Reliance),
  opensFirst: (lab) =>
    hasMoreToSay(lab) && !wantsOwnView(lab) && !!familyOf(lab).isOpaque?.(lab, lab.frame?.picture as never),
};
export const mistakesTab = tab("mistakes", Mistakes);
