/** The settings: the few that matter most, and the rest folded away. */

import { familyOf } from "../families";
import type { Control } from "../generated/messages";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { Setting } from "../ui/Control";
import { Segments } from "../ui/widgets";

function shownControls(lab: Lab, groups: Control["group"][], place: Control["place"]): Control[] {
  return lab.controls.filter(
    (control) => groups.includes(control.group) && control.place === place && !lab.hides(control.name),
  );
}

export function SettingList({ groups, place }: { groups: Control["group"][]; place: Control["place"] }) {
  const lab = useLab();
  return (
    <>
      {shownControls(lab, groups, place).map(({ name }) => {
        const Own = familyOf(lab).settings?.[name];
        return Own ? <Own key={name} /> : <Setting key={name} name={name} />;
      })}
    </>
  );
}

const FOLDS: [string, Control["group"][]][] = [
  ["model", ["model"]],
  ["prepare", ["data", "prepare"]],
  ["view", ["view"]],
];

/** The models of the family on show, each with its name. */
export function algorithmsOf(lab: Lab): [string, string][] {
  const { family, models } = lab.fit.setup.value;
  const siblings = Object.keys(models).filter((model) => models[model] === family);
  const offered = siblings.length > 1 && !lab.hides("algorithm") ? siblings : [];
  return offered.map((model) => [model, lab.words.word("model", model)]);
}

export function Settings() {
  const lab = useLab();
  const { t } = lab.words;
  const algorithms = algorithmsOf(lab);
  const culprit = lab.fit.problem.value?.values.setting;
  return (
    <section class="settings" aria-label={t("panel.settings")}>
      <h2>{t("panel.settings")}</h2>
      {algorithms.length > 0 && (
        <Segments
          label={t("param.model")}
          options={algorithms}
          value={lab.scene.model}
          onChange={(model) => lab.set("model", model)}
          disabled={lab.locksSetting("algorithm")}
        />
      )}
      <SettingList groups={["model", "view"]} place="main" />
      {FOLDS.map(([fold, groups]) => {
        const controls = lab.hides("more") ? [] : shownControls(lab, groups, "more");
        const reveal = (details: HTMLDetailsElement | null) => {
          if (details && controls.some(({ name }) => name === culprit)) details.open = true;
        };
        return (
          controls.length > 0 && (
            <details key={fold} ref={reveal}>
              <summary>{t(`settings.more.${fold}`)}</summary>
              <SettingList groups={groups} place="more" />
            </details>
          )
        );
      })}
    </section>
  );
}

/** The settings that `show` names one by one, in a strip below the pictures. */
export function ShownSettings() {
  const lab = useLab();
  const usable = (name: string) =>
    !lab.hides(name) && lab.controls.some((control) => control.name === name && control.place !== "hidden");
  const names = lab.hides("settings") && !lab.waiting ? lab.shown.value.filter(usable) : [];
  if (names.length === 0) return null;
  return (
    <div class="shown-settings">
      {names.map((name) => (
        <Setting key={name} name={name} />
      ))}
    </div>
  );
}
