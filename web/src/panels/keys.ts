/** The lab's own keys: a step, undo and redo. A clicker's are in lecture/screen.ts. */

import type { Lab } from "../state/lab";
import { stride } from "./Timeline";

function actionOf(lab: Lab, event: KeyboardEvent): (() => void) | undefined {
  const target = event.composedPath()[0] as Element;
  if (event.defaultPrevented || event.altKey || target.closest?.("dialog, textarea, input:not([type=range])"))
    return;
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? lab.redo : lab.undo, y: lab.redo }[event.key.toLowerCase()];
  }
  if (target.matches?.("input, select") || !lab.host.hasAttribute("site") || lab.presenting.value) return;
  return { ArrowLeft: () => stride(lab, -1), ArrowRight: () => stride(lab, 1) }[event.key];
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
