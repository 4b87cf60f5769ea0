/** The lab's own keys: a clicker's, undo and redo. */

import type { Lab } from "../state/lab";
import { stride, togglePlay } from "./Timeline";

/** Turns the working by most of a page, if there is more of it that way. */
function turnPage(lab: Lab, direction: 1 | -1, within = ".stage"): boolean {
  const page = lab.host.shadowRoot?.querySelector(`${within} .worked-pane > .pane-body`);
  if (!page) return false;
  const left = direction > 0 ? page.scrollHeight - page.clientHeight - page.scrollTop : page.scrollTop;
  page.scrollBy(0, direction * 0.8 * page.clientHeight);
  return left > 1;
}

function actionOf(lab: Lab, event: KeyboardEvent): (() => void) | undefined {
  const target = event.composedPath()[0] as Element;
  if (event.defaultPrevented || event.altKey || target.closest?.("dialog, textarea, input:not([type=range])"))
    return;
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? lab.redo : lab.undo, y: lab.redo }[event.key.toLowerCase()];
  }
  const [back, forward] = [() => stride(lab, -1), () => stride(lab, 1)];
  const presenting = lab.presenting.value;
  // With the working at full height it is being read, so the clicker goes through all of it before moving on.
  const click = (direction: 1 | -1) => () =>
    turnPage(lab, direction, ".stage:has(.enlarged)") || stride(lab, direction);
  const clicker = { PageUp: click(-1), PageDown: click(1), Escape: () => (lab.presenting.value = false) };
  const reading = presenting && { ArrowUp: () => turnPage(lab, -1), ArrowDown: () => turnPage(lab, 1) };
  const free = !target.matches?.("input, select") && (presenting || lab.host.hasAttribute("site"));
  const arrows = { ArrowLeft: back, ArrowRight: forward };
  const space = presenting && !target.matches?.("button, summary") && { " ": () => togglePlay(lab) };
  const actions: Record<string, () => void> = {
    ...(presenting && clicker),
    ...(free && { ...arrows, ...reading, ...space }),
  };
  return actions[event.key];
}

/** An embedded lab hears keys only while the focus is in it, or while it is presenting. Returns the undoing. */
export function listenToKeys(lab: Lab): () => void {
  const listener = (event: KeyboardEvent) => {
    const ours =
      lab.host.hasAttribute("site") || lab.presenting.value || event.composedPath().includes(lab.host);
    const action = ours && actionOf(lab, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  // On the root, so that it comes after our own controls and before a slide deck's listener on the document.
  document.documentElement.addEventListener("keydown", listener);
  return () => document.documentElement.removeEventListener("keydown", listener);
}
