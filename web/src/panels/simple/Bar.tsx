/** The Simple layout's one bar: the timeline, the data, the settings that matter most, and the way to the rest. */

import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { welcomeOf } from "../../state/welcome";
import { Setting } from "../../ui/Control";
import { revealPane } from "../../ui/focus";
import { Menu } from "../../ui/Menu";
import { Button, Select } from "../../ui/widgets";
import { Chooser } from "../data";
import { LayoutButton } from "../LayoutButton";
import type { PaneName } from "../Pane";
import { algorithmsOf } from "../Settings";
import { Timeline } from "../Timeline";
import { viewsOf } from "./views";

const PANES: PaneName[] = ["data", "model", "worked", "scores"];
/** The views in which she does something, and does not just look. */
const ACTIVITIES = ["practice", "code", "predict"];

export function Bar() {
  const lab = useLab();
  const { t } = lab.words;
  const { drawer } = lab;
  const adjust = () => {
    drawer.value = !drawer.value;
    if (drawer.value && lab.host.hasAttribute("site")) revealPane(lab, "data");
  };
  return (
    <div class="control-bar">
      {!lab.hides("timeline") && <Timeline />}
      <div class="choices">
        <div class="knobs">
          {!drawer.value && !lab.hides("data") && (
            <div class="knob">
              <span>{t("panel.data")}</span>
              <Chooser plain />
            </div>
          )}
          {!drawer.value && !lab.hides("settings") && <Knobs />}
        </div>
        <div class="the-rest">
          {!lab.hides("tabs") && <Shortcuts />}
          {!(lab.hides("settings") && lab.hides("data")) && (
            <Button label={t("panel.settings")} class="quiet" aria-pressed={drawer.value} onClick={adjust} />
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

/** Homework names its algorithm. With a table of one's own, nothing matters more than what is to be predicted. */
function Knobs() {
  const lab = useLab();
  const label = lab.words.t("settings.algorithm");
  const algorithms = lab.checksHomework ? algorithmsOf(lab) : [];
  const matters = (name: string) => lab.controls.some((one) => one.name === name && one.place !== "hidden");
  const knobs = algorithms.length > 0 ? [] : (welcomeOf(lab)?.knobs.filter(matters) ?? []);
  return (
    <>
      {lab.scene.data === "table" && <Setting name="target" plain />}
      {algorithms.length > 0 && (
        <fieldset class="knob" disabled={lab.locksSetting("algorithm")}>
          <span>{label}</span>
          <Select
            label={label}
            options={algorithms}
            value={lab.scene.model}
            onChange={(model) => lab.set("model", model)}
          />
        </fieldset>
      )}
      {knobs.map((name) => (
        <Setting key={name} name={name} plain />
      ))}
    </>
  );
}

function toggleView(lab: Lab, name: PaneName, id: string): void {
  lab.set(`${name}_tab`, id === viewsOf(lab, name).shown?.id ? "" : id);
  revealPane(lab, name);
}

/** Only a phone shows them, where a menu is easily missed. */
function Shortcuts() {
  const lab = useLab();
  const buttons = PANES.flatMap((name) => {
    const { tabs, shown } = viewsOf(lab, name);
    return tabs
      .filter(({ id }) => ACTIVITIES.includes(id))
      .map(({ id, label }) => (
        <Button
          key={id}
          label={lab.words.t(label)}
          class="quiet shortcut"
          aria-pressed={id === shown?.id}
          onClick={() => toggleView(lab, name, id)}
        />
      ));
  });
  return <>{buttons}</>;
}

function ViewList({ name }: { name: PaneName }) {
  const lab = useLab();
  const { t } = lab.words;
  const { tabs, shown } = viewsOf(lab, name);
  if (tabs.length === 0) return null;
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
          onClick={() => toggleView(lab, name, id)}
        />
      ))}
    </div>
  );
}
