/** The parts that a lesson's page shows: the first that it names is large, and the others stand by. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Tab } from "../../families/types";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { InsetView } from "../../ui/Blocks";
import { Pane, type PaneName } from "../Pane";
import { ShownSettings } from "../Settings";
import { ScoreLine } from "../Status";
import { Timeline } from "../Timeline";
import { paneTabs } from "../tabs";

/** In a page's `show`, this moves its widget from the text to the stage. */
export const WIDGET = "widget";
/** From this width the stage has room for more than its first picture. */
const ROOMY = 1000;

function useIsNarrow(): boolean {
  const { host } = useLab();
  const [narrow, setNarrow] = useState(host.clientWidth < ROOMY);
  useLayoutEffect(() => {
    const root = host.shadowRoot?.querySelector(".lab") as Element;
    const observer = new ResizeObserver(() => setNarrow(root.clientWidth < ROOMY));
    observer.observe(root);
    return () => observer.disconnect();
  }, []);
  return narrow;
}

/** In the order named. */
function stagedPanes(lab: Lab) {
  const widget = lab.stagedPage.value?.widget;
  const tabs = paneTabs(lab);
  const panes = Object.keys(tabs) as PaneName[];
  const named = lab.shown.value.filter((name) => !lab.hides(name));
  const holderOf = (name: string): (PaneName | typeof WIDGET)[] =>
    name === WIDGET && widget
      ? [WIDGET]
      : panes.filter(
          (pane) =>
            name === `${pane}-pane` ||
            tabs[pane].some(({ id, when }) => id === name && when?.(lab) !== false),
        );
  const inOrder = (all: Tab[]) => all.toSorted((a, b) => named.indexOf(a.id) - named.indexOf(b.id));
  return [...new Set(named.flatMap(holderOf))].map((name) =>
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
}

/** In a narrow lab these go within the text, since nobody looks for them below the button for the next page. */
export function OtherPanes({ inText = false }: { inText?: boolean }) {
  const others = stagedPanes(useLab()).slice(1);
  return useIsNarrow() === inText && others.length > 0 ? <div class="lesson-others">{others}</div> : null;
}

export function LessonStage() {
  const lab = useLab();
  return (
    <div class={lab.shown.value.indexOf("table") > 0 ? "lesson-stage stacked" : "lesson-stage"}>
      <div class="lesson-picture">
        {stagedPanes(lab)[0] ?? <p class="pane empty">{lab.words.t("lessons.bare_stage")}</p>}
        {!lab.hides("timeline") && <Timeline />}
      </div>
      <OtherPanes />
      <ShownSettings />
    </div>
  );
}
