/** The way from one layout to the other. */

import { useLab } from "../state/hooks";
import { passFocus } from "../ui/focus";
import { Button } from "../ui/widgets";

export function LayoutButton() {
  const lab = useLab();
  const { show, lesson } = lab.options.value;
  if (show || lesson || lab.hides("layout")) return null;
  const other = lab.simple ? "all" : "simple";
  const turn = () => {
    lab.chooseLayout(other);
    passFocus(lab, ".layout-button");
  };
  return <Button label={lab.words.t(`layout.${other}`)} class="layout-button" onClick={turn} />;
}
