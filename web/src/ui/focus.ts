/** Keeping the keyboard's place. */

import type { Lab } from "../state/lab";

/** For a control that is about to go: once the page is redrawn, the focus passes to this one. */
export function passFocus(lab: Lab, selector: string): void {
  requestAnimationFrame(() =>
    lab.host.shadowRoot?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true }),
  );
}
