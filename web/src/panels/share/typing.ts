/** From outside, the focus seems to be on the element itself. So a slide deck would act on what is typed in it. */

const CLICKER = ["PageUp", "PageDown"];

export function keepTypingInside(host: HTMLElement, until: AbortSignal): void {
  const listener = (event: KeyboardEvent) => {
    const path = event.composedPath();
    if (!path.includes(host)) return;
    const inControl = (path[0] as Element).closest("input, select, textarea, dialog");
    if (event.defaultPrevented || (inControl && !CLICKER.includes(event.key))) event.stopPropagation();
  };
  // Where the lab's own keys are heard, and before any listener on the document.
  document.documentElement.addEventListener("keydown", listener, { signal: until });
}
