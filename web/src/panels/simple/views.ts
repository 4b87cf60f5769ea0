/** Which tab of each pane the Simple layout shows, if any. */

import type { Tab } from "../../families/types";
import type { Lab } from "../../state/lab";
import { longestStride } from "../../state/player";
import { welcomeOf } from "../../state/welcome";
import { isDrawn } from "../data/Gallery";
import { type PaneName, usableTabs, wantedTab } from "../Pane";
import { paneTabs } from "../tabs";

interface Views {
  tabs: Tab[];
  /** What is there unasked. */
  usual?: Tab;
  shown?: Tab;
}

export function viewsOf(lab: Lab, name: PaneName): Views {
  const tabs = usableTabs(lab, name, paneTabs(lab)[name]);
  const timeline = lab.frame?.timeline;
  const begun = (timeline?.step ?? 0) >= longestStride(timeline); // until then a curve is one point
  const unasked = {
    data: tabs[0],
    worked: tabs[0],
    model: tabs.find(({ id }) => id === welcomeOf(lab)?.beside),
    scores: tabs.find(({ id }) => id === welcomeOf(lab)?.below && begun && isDrawn(lab.scene.data)),
  };
  const usual = tabs.find((tab) => tab.opensFirst?.(lab)) ?? unasked[name];
  return { tabs, usual, shown: wantedTab(lab, name, tabs) ?? usual };
}
