/** Keeping the place of the keyboard and of the eye. */

import type { Lab } from "../state/lab";

/** For a control that is about to go: once the page is redrawn, the focus passes to this one. */
export function passFocus(lab: Lab, selector: string): void {
  requestAnimationFrame(() =>
    lab.host.shadowRoot?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true }),
  );
}

/** On a phone a pane may be far from the control that has just opened it. */
export function revealPane(lab: Lab, name: string): void {
  requestAnimationFrame(() =>
    lab.host.shadowRoot?.querySelector(`.${name}-pane`)?.scrollIntoView({ block: "nearest" }),
  );
}
