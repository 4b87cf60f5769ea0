/** What `hide`, `show` and `lock` can name, and what lies within what. */

import { familyOf } from "../../families";
import type { Lab } from "../../state/lab";
import { SETTINGS } from "../../state/links";
import { FRAMING, namesIn } from "../../state/options";
import { isAboutData } from "../../ui/Control";
import { paneTabs, TAB_IDS } from "../tabs";

export interface Part {
  name: string;
  label: string;
  within?: string;
  lockable?: boolean;
  /** A tab that this scene has no use for. */
  absent?: boolean;
  /** Seldom wanted by itself, so the dialog folds it away. */
  minor?: boolean;
}

const IN_HEADER =
  "family work lessons worksheet compare share export undo present theme language layout".split(" ");
const LOCKABLE = ["family", "data", "settings", "algorithm", "timeline", "points"];

export function partsOf(lab: Lab): Part[] {
  const { words } = lab;
  const { chooser } = familyOf(lab);
  const fixed = (within: string | undefined, ...names: string[]): Part[] =>
    names.map((name) => ({
      name,
      within,
      label: words.t(`part.${name}`),
      lockable: LOCKABLE.includes(name),
    }));
  const panes = Object.entries(paneTabs(lab)).flatMap(([pane, tabs]): Part[] => [
    { name: `${pane}-pane`, label: words.t(`panel.${pane}_pane`) },
    ...tabs.map(({ id, label, when }) => ({
      name: id,
      label: words.t(label),
      within: `${pane}-pane`,
      absent: when?.(lab) === false,
    })),
  ]);
  // The other settings are idle, or have controls of their own in some tab, which come and go with that.
  const listed = lab.controls.filter(({ place }) => place !== "hidden");
  const settings = listed.map(({ name, place }) => ({
    name,
    label: words.param(name),
    within: "settings",
    lockable: true,
    minor: place === "more",
  }));
  return [
    ...panes,
    ...fixed(undefined, "settings"),
    ...fixed("settings", "algorithm", "more"),
    ...settings,
    ...fixed(undefined, "header"),
    ...fixed("header", ...IN_HEADER).map((part) => ({ ...part, minor: true })),
    ...fixed(undefined, "data", "timeline", "tabs", "score", "points", "axes", "save"),
    ...(chooser
      ? fixed(undefined, chooser.part).map((part) => ({ ...part, lockable: chooser.lockable }))
      : []),
  ];
}

/** Whether any scene has a use for this name. */
export function isPart(lab: Lab, name: string): boolean {
  return (
    lab.words.has(`part.${name}`) ||
    lab.words.has(`panel.${name.replace(/-pane$/, "_pane")}`) ||
    TAB_IDS.includes(name) ||
    SETTINGS.includes(name)
  );
}

/** The names in `show`, `hide` and `lock` that are slips. */
export function unknownParts(lab: Lab): string[] {
  return FRAMING.flatMap((option) => namesIn(lab.options.value[option])).filter((name) => !isPart(lab, name));
}

export function hiddenParts(lab: Lab): string[] {
  const page = lab.stagedPage.value;
  // A lesson's page chooses its stage, and leaves alone the top bar and the settings within its own text.
  const spared = page ? ["header", ...page.controls] : [];
  return [...hiddenBeside(lab, [...lab.shown.value, ...spared]), ...namesIn(lab.options.value.hide)];
}

/** What must be hidden so that only these parts are left. Names that leave no part leave everything. */
function hiddenBeside(lab: Lab, names: string[]): string[] {
  if (names.length === 0) return [];
  const parts = partsOf(lab);
  const chosen = parts.filter(({ name, within }) => names.includes(name) || names.includes(within ?? ""));
  // With a slip in the name of the picture, a lone slider would be left.
  const pictured = chosen.some(({ within }) => within?.endsWith("-pane"));
  if (chosen.length === 0 || (!pictured && unknownParts(lab).some((name) => names.includes(name)))) return [];
  const kept = new Set(chosen.flatMap(({ name, within }) => (within ? [name, within] : name)));
  // Single settings appear below the pictures, with no panel around them.
  if (!names.includes("settings") && !names.includes("algorithm")) kept.delete("settings");
  const panes = chosen.filter(({ within, absent }) => within?.endsWith("-pane") && !absent);
  const choiceOfTabs = new Set(panes.map(({ within }) => within)).size < panes.length;
  if (choiceOfTabs || kept.has("score")) kept.add("tabs");
  const neededByData = (name: string) =>
    kept.has("data") && lab.controls.some((control) => control.name === name && isAboutData(control));
  return parts.map(({ name }) => name).filter((name) => !kept.has(name) && !neededByData(name));
}
