/** The side bar, with the data and the settings. */

import { useLab } from "../state/hooks";
import { IconButton } from "../ui/widgets";
import { DataPanel } from "./data";
import { LessonPanel } from "./lessons";
import { Settings } from "./Settings";

/** On a phone the side bar is out of sight, so this draws it up beside the pictures. */
export function DrawerButton() {
  const { drawer, words } = useLab();
  return (
    <IconButton
      icon={drawer.value ? "close" : "settings"}
      class="drawer-button"
      label={words.t("action.drawer")}
      pressed={drawer.value}
      onClick={() => (drawer.value = !drawer.value)}
    />
  );
}

export function Side() {
  const lab = useLab();
  const drawn = lab.drawer.value;
  return (
    <div class={drawn ? "side drawn" : "side"}>
      {drawn && <DrawerButton />}
      {!lab.simple && <LessonPanel />}
      <DataPanel />
      {!lab.hides("settings") && <Settings />}
    </div>
  );
}
