/** The parts that a lesson's page shows: the first that it names is large, and the others stand by. */

import type { Tab } from "../../families/types";
import { useLab } from "../../state/hooks";
import { InsetView } from "../../ui/Blocks";
import { Pane } from "../Pane";
import { ShownSettings } from "../Settings";
import { ScoreLine } from "../Status";
import { Timeline } from "../Timeline";
import { paneTabs } from "../tabs";

/** In a page's `show`, this moves its widget from the text to the stage. */
export const WIDGET = "widget";

export function LessonStage() {
  const lab = useLab();
  const widget = lab.stagedPage.value?.widget;
  const tabs = paneTabs(lab);
  const panes = Object.keys(tabs) as (keyof typeof tabs)[];
  const holderOf = (name: string): (keyof typeof tabs | typeof WIDGET)[] =>
    name === WIDGET && widget
      ? [WIDGET]
      : panes.filter((pane) => name === `${pane}-pane` || tabs[pane].some(({ id }) => id === name));
  const named = lab.shown.value.filter((name) => !lab.hides(name));
  const inOrder = (all: Tab[]) => all.toSorted((a, b) => named.indexOf(a.id) - named.indexOf(b.id));
  const [lead, ...others] = [...new Set(named.flatMap(holderOf))].map((name) =>
    name === WIDGET ? (
      <div key={name} class="pane lesson-widget">
        <InsetView name={widget as string} />
      </div>
    ) : (
      <Pane key={name} name={name} tabs={inOrder(tabs[name])}>
        {name === "data" && <ScoreLine />}
      </Pane>
    ),
  );
  return (
    <div class={named.indexOf("table") > 0 ? "lesson-stage stacked" : "lesson-stage"}>
      <div class="lesson-picture">
        {lead}
        {!lab.hides("timeline") && <Timeline />}
      </div>
      <div class="lesson-others">{others}</div>
      <ShownSettings />
    </div>
  );
}
