/** The way from one layout to the other. */

import { useLab } from "../state/hooks";
import { Button } from "../ui/widgets";

export function LayoutButton() {
  const lab = useLab();
  const { show, lesson } = lab.options.value;
  if (show || lesson || lab.hides("layout")) return null;
  const other = lab.simple ? "all" : "simple";
  const turn = () => {
    lab.chooseLayout(other);
    // This button goes with its layout, and the focus passes to the one that leads back.
    requestAnimationFrame(() => lab.host.shadowRoot?.querySelector<HTMLElement>(".layout-button")?.focus());
  };
  return <Button label={lab.words.t(`layout.${other}`)} class="layout-button" onClick={turn} />;
}
