/** Gives a lecture the whole screen and the clicker's keys, and gives both back. */

import type { Lab } from "../../state/lab";
import { togglePlay } from "../Timeline";
import type { Clicker, Direction } from "./clicker";

const DIRECTIONS: Record<string, Direction> = {
  PageDown: 1,
  ArrowRight: 1,
  ArrowDown: 1,
  PageUp: -1,
  ArrowLeft: -1,
  ArrowUp: -1,
};
const TYPED_IN = "textarea, [contenteditable=true], input:not([type=range], [type=checkbox], [type=radio])";

/** The top layer escapes a slide deck's transform. Only full screen escapes an iframe, if that allows it. */
export function takeScreen(lab: Lab, root: HTMLElement): () => void {
  // The button that began it may be in a menu, which closes.
  const pressed = root.querySelector(":focus");
  const opener = (pressed?.closest(".menu")?.querySelector("button") ?? pressed) as HTMLElement | null;
  const leave = () => (lab.presenting.value = false);
  const raise = () => {
    if (!lab.presenting.peek()) return;
    root.popover = null;
    root.popover = "manual";
    root.showPopover();
    root.querySelector<HTMLElement>(".lecture")?.focus();
  };
  raise();
  const ours = window !== window.top && document.fullscreenEnabled && !document.fullscreenElement;
  // In full screen the browser keeps Escape to itself.
  const follow = () => (document.fullscreenElement ? raise() : leave());
  if (ours) {
    document.addEventListener("fullscreenchange", follow);
    document.documentElement.requestFullscreen().catch(() => {}); // the frame alone will do
  }
  return () => {
    document.removeEventListener("fullscreenchange", follow);
    if (ours && document.fullscreenElement) void document.exitFullscreen();
    root.popover = null;
    requestAnimationFrame(() => opener?.focus());
  };
}

/** Page Up and Page Down always click. So do the arrows, but in a text being typed or a control reached by Tab. */
export function takeKeys(lab: Lab, clicker: Clicker, stage: HTMLElement): () => void {
  let tabbed = false;
  const actionOf = (key: string, target: Element) => {
    const typing = target.matches(TYPED_IN);
    const direction = DIRECTIONS[key];
    if (
      direction &&
      (key.startsWith("Page") || !(typing || (tabbed && !target.matches("button, summary"))))
    ) {
      return () => {
        stage.focus(); // which also commits a typed value
        clicker.press(direction);
      };
    }
    if (key === "Escape" && !typing) return () => (lab.presenting.value = false);
    if (key === " " && !typing && !target.matches("button, summary, input, select"))
      return () => togglePlay(lab);
  };
  const listener = (event: KeyboardEvent) => {
    const target = event.composedPath()[0] as Element;
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing || target.closest("dialog"))
      return;
    tabbed ||= event.key === "Tab";
    if (["Enter", "Escape"].includes(event.key) && target.matches("input")) {
      // The typing is over, once the field has had this key.
      if (!tabbed || event.key === "Escape") setTimeout(() => target.matches(":focus") && stage.focus());
    }
    if (event.shiftKey && event.key.startsWith("Arrow")) return; // these move a figure's marks
    const action = actionOf(event.key, target);
    if (!action) return;
    tabbed = false;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  const stopping = new AbortController();
  // Before the lab's own controls, and before a slide deck.
  const first = { capture: true, signal: stopping.signal };
  addEventListener("keydown", listener, first);
  addEventListener("pointerdown", () => (tabbed = false), first);
  return () => stopping.abort();
}
