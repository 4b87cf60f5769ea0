/** The Simple layout's one bar: the timeline, the data, the settings that matter most, and the way to the rest. */

import { useLab } from "../../state/hooks";
import { welcomeOf } from "../../state/welcome";
import { Setting } from "../../ui/Control";
import { Menu } from "../../ui/Menu";
import { Button } from "../../ui/widgets";
import { Chooser } from "../data";
import { LayoutButton } from "../LayoutButton";
import type { PaneName } from "../Pane";
import { Timeline } from "../Timeline";
import { viewsOf } from "./views";

const PANES: PaneName[] = ["data", "model", "worked", "scores"];

export function Bar() {
  const lab = useLab();
  const { t } = lab.words;
  const { drawer } = lab;
  const knobs = welcomeOf(lab)?.knobs ?? [];
  // With a table of one's own, nothing matters more than what is to be predicted.
  const names = lab.scene.data === "table" ? ["target", ...knobs.slice(-1)] : knobs;
  return (
    <div class="control-bar">
      {!lab.hides("timeline") && <Timeline />}
      <div class="choices">
        {!drawer.value && !lab.hides("data") && (
          <div class="knob">
            <span>{t("panel.data")}</span>
            <Chooser plain />
          </div>
        )}
        {!drawer.value &&
          !lab.hides("settings") &&
          names.map((name) => <Setting key={name} name={name} plain />)}
        <div class="the-rest">
          {!(lab.hides("settings") && lab.hides("data")) && (
            <Button
              label={t("panel.settings")}
              class="quiet"
              aria-pressed={drawer.value}
              onClick={() => (drawer.value = !drawer.value)}
            />
          )}
          {!lab.hides("tabs") && (
            <Menu name="views" label={t("views.menu")}>
              {PANES.map((name) => (
                <ViewList key={name} name={name} />
              ))}
            </Menu>
          )}
          <LayoutButton />
        </div>
      </div>
    </div>
  );
}

function ViewList({ name }: { name: PaneName }) {
  const lab = useLab();
  const { t } = lab.words;
  const { tabs, shown } = viewsOf(lab, name);
  if (tabs.length === 0) return null;
  const show = (id: string) => {
    lab.set(`${name}_tab`, id === shown?.id ? "" : id);
    // On a phone it may be far from here.
    requestAnimationFrame(() =>
      lab.host.shadowRoot?.querySelector(`.${name}-pane`)?.scrollIntoView({ block: "nearest" }),
    );
  };
  return (
    <div>
      <h2>{t(`views.${name}`)}</h2>
      {tabs.map(({ id, label }) => (
        <Button
          key={id}
          label={t(label)}
          class="quiet"
          data-view={id}
          aria-pressed={id === shown?.id}
          onClick={() => show(id)}
        />
      ))}
    </div>
  );
}
