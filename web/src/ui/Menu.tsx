/** A button that unfolds more buttons. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./widgets";

const CHEVRON = { d: "M6 8l4 4 4-4" };

export function Menu({
  name,
  label,
  children,
}: {
  name: string;
  label: string;
  children: ComponentChildren;
}) {
  const open = useSignal(false);
  const [box, button] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => {
    const leave = (event: Event) => {
      if (!event.composedPath().includes(box.current as Element)) open.value = false;
    };
    const listening = new AbortController();
    const root = box.current?.getRootNode();
    document.addEventListener("pointerdown", leave, { signal: listening.signal });
    root?.addEventListener("focusin", leave, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  useEffect(() => {
    box.current?.querySelector(".menu-items")?.scrollIntoView({ block: "nearest" });
  }, [open.value]);
  const close = () => (open.value = false);
  // Before any dialog opens, which then gives the focus back to this button.
  const refocus = () => button.current?.focus();
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !open.value) return;
    event.preventDefault();
    close();
    refocus();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears Escape from the buttons within
    <div ref={box} class="menu" data-menu={name} onKeyDown={onKeyDown}>
      <button
        ref={button}
        type="button"
        class="quiet"
        aria-expanded={open.value}
        onClick={() => (open.value = !open.value)}
      >
        {label}
        <Icon icon={CHEVRON} />
      </button>
      {open.value && (
        // biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a button within is a click
        <fieldset class="menu-items" aria-label={label} onClickCapture={refocus} onClick={close}>
          {children}
        </fieldset>
      )}
    </div>
  );
}
