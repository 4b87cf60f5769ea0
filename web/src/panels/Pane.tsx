/** One of the four panes, with its tabs. The tab on show is a setting, so that links keep it. */

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Tab } from "../families/types";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { Button, IconButton } from "../ui/widgets";
import { Unrun, unrunPart } from "./code";

export type PaneName = "model" | "data" | "worked" | "scores";

export function usableTabs(lab: Lab, name: PaneName, all: Tab[]): Tab[] {
  return lab.hides(`${name}-pane`)
    ? []
    : all.filter((tab) => !lab.hides(tab.id) && (tab.when?.(lab) ?? true));
}

/** The tab that she chose, or else the one that the scene calls for. */
export function wantedTab(lab: Lab, name: PaneName, tabs: Tab[]): Tab | undefined {
  return (
    tabs.find((tab) => tab.id === lab.scene.settings[`${name}_tab`]) ??
    tabs.find((tab) => tab.opensFirst?.(lab))
  );
}

interface Props {
  name: PaneName;
  tabs: Tab[];
  /** This tab alone, under its name. */
  only?: Tab;
  /** Shown at the end of the row of tabs. */
  children?: ComponentChildren;
}

export function Pane({ name, tabs: all, only, children }: Props) {
  const lab = useLab();
  const id = useId();
  const { t } = lab.words;
  const picture = lab.frame?.picture as never;
  const tabs = usableTabs(lab, name, all);
  const shown = only ?? wantedTab(lab, name, tabs) ?? tabs[0];
  if (!shown) return null;
  const labelOf = (tab: Tab) => t(tab.id === "worked" && lab.outcome ? "tab.result" : tab.label);

  const show = (tab: Tab | undefined) => tab && lab.set(`${name}_tab`, tab.id);
  const arrow = (event: KeyboardEvent) => {
    const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!move) return;
    const next = (tabs.indexOf(shown) + move + tabs.length) % tabs.length;
    show(tabs[next]);
    ((event.currentTarget as Element).children[next] as HTMLElement).focus();
    event.preventDefault();
  };
  const large = !lab.simple && lab.notes.value.enlarged === name;
  return (
    <section class={`pane ${name}-pane ${large ? "enlarged" : ""}`} aria-label={t(`panel.${name}_pane`)}>
      {!lab.hides("tabs") && (
        <div class="pane-head">
          {only ? (
            <h2 data-tab={only.id}>{labelOf(only)}</h2>
          ) : (
            <div role="tablist" aria-label={t(`panel.${name}_pane`)} onKeyDown={arrow}>
              {tabs.map((tab) => (
                <Button
                  label={labelOf(tab)}
                  key={tab.id}
                  role="tab"
                  data-tab={tab.id}
                  aria-selected={tab === shown}
                  aria-controls={id}
                  tabIndex={tab === shown ? 0 : -1}
                  onClick={() => show(tab)}
                />
              ))}
            </div>
          )}
          {children}
          {!lab.simple && (
            <IconButton
              icon="enlarge"
              class="enlarge"
              label={t("action.enlarge", { pane: t(shown.label) })}
              pressed={large}
              onClick={() => lab.note("enlarged", large ? undefined : name)}
            />
          )}
        </div>
      )}
      <div
        id={id}
        class="pane-body"
        role="tabpanel"
        aria-label={labelOf(shown)}
        tabIndex={only ? undefined : 0}
      >
        {lab.frame || shown.standsAlone ? (
          <shown.View key={`${lab.fit.setup.value.family}${shown.id}`} picture={picture} />
        ) : !lab.fit.busy.value && unrunPart(lab) ? (
          <Unrun />
        ) : (
          <p class="empty">{t(lab.fit.busy.value ? "status.training" : "error.no_model_yet")}</p>
        )}
      </div>
    </section>
  );
}
