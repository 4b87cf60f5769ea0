/** Small parts that every panel uses. */

import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Notice } from "../generated/messages";
import { useLab } from "../state/hooks";

/** Path data on a 20 × 20 grid. */
const ICONS = {
  first: "M5 4v12M15 4l-7 6 7 6z",
  back: "M12.5 4.5 7 10l5.5 5.5",
  play: "M6.5 4l9.5 6-9.5 6z",
  pause: "M7 4.5v11M13 4.5v11",
  forward: "M7.5 4.5 13 10l-5.5 5.5",
  last: "M15 4v12M5 4l7 6-7 6z",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "m13 4 4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  close: "M5 5l10 10M15 5 5 15",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  enlarge: "M11.5 4H16v4.5M16 4l-4.5 4.5M8.5 16H4v-4.5M4 16l4.5-4.5",
  settings: "M3 6.5h7M14 6.5h3M3 13.5h3M10 13.5h7M12 4v5M8 11v5",
  present: "M3 4h14v9H3zM10 13v3M6.5 16.5h7",
  theme: "M16.5 11.5A6.8 6.8 0 0 1 8.5 3.5a6.8 6.8 0 1 0 8 8z",
  move: "M5 3l10 7-4.5 1L8.5 16z",
  erase: "M8 16h8M3.5 12 11 4l5 5-6.5 7h-2zM7 8.5l5 5",
  help: "M7.7 8a2.3 2.3 0 1 1 3.3 2.1c-.7.4-1 .9-1 1.6M10 14.3v.2",
};

type IconName = keyof typeof ICONS;

/** One of the named icons, or any path data on the same grid. */
export function Icon({ icon }: { icon: IconName | { d: string } }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={typeof icon === "string" ? ICONS[icon] : icon.d} />
    </svg>
  );
}

export function Button({ label, ...rest }: { label: string | number } & ButtonHTMLAttributes) {
  return (
    <button type="button" {...rest}>
      {label}
    </button>
  );
}

interface IconButtonProps {
  icon: IconName | { d: string };
  label: string;
  onClick: () => void;
  disabled?: boolean;
  pressed?: boolean;
  class?: string;
}

export function IconButton({ icon, label, pressed, class: more = "", ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      class={`icon-button ${more}`}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      {...rest}
    >
      <Icon icon={icon} />
    </button>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange: (value: Value) => void;
  disabled?: boolean;
}

/** A few choices side by side. */
export function Segments<Value>({ label, options, value, onChange, disabled }: ChoiceProps<Value>) {
  return (
    <fieldset class="segments" aria-label={label} disabled={disabled}>
      {options.map(([option, text]) => (
        <Button
          key={text}
          label={text}
          aria-pressed={option === value}
          onClick={() => option !== value && onChange(option)}
        />
      ))}
    </fieldset>
  );
}

export function Select<Value>({
  label,
  options,
  value,
  onChange,
  ...rest
}: ChoiceProps<Value> & { id?: string }) {
  const chosen = options.findIndex(([option]) => option === value);
  const change = (select: HTMLSelectElement) =>
    onChange((options[select.selectedIndex] as [Value, string])[0]);
  return (
    <select
      aria-label={label}
      value={String(value)}
      onChange={(event) => change(event.currentTarget)}
      {...rest}
    >
      {options.map(([option, text], index) => (
        <option key={String(option)} value={String(option)} selected={index === chosen}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface TickProps {
  on: boolean;
  onChange: (on: boolean) => void;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A checkbox with its label. */
export function Tick({ on, onChange, disabled, children }: TickProps) {
  return (
    <label class="tick">
      <input type="checkbox" checked={on} disabled={disabled} onChange={() => onChange(!on)} />
      {children}
    </label>
  );
}

interface MessageProps {
  notice?: Notice | null;
  quiet?: boolean;
  warning?: boolean;
  family?: string;
  children?: ComponentChildren;
}

/** An error, unless it is a `warning` or a `quiet` remark. `family` is the one whose settings it may name. */
export function Message({ notice, quiet, warning, family, children }: MessageProps) {
  const { words } = useLab();
  if (!notice) return null;
  const kind = warning ? "warning" : quiet ? "" : "error";
  return (
    <div class={`message ${kind}`} role={kind === "error" ? "alert" : "status"}>
      <span>{words.tell(notice, family)}</span>
      {children}
    </div>
  );
}

interface DialogProps {
  title: string;
  wide?: boolean;
  /** By default the lab's `dialog` is cleared. */
  onClose?: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const lab = useLab();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back, as its removal alone would not
  }, []);
  const closed = () => {
    if (!dialog.current) return;
    if (onClose) onClose();
    else lab.dialog.value = null;
  };
  // The close event comes late, and would shut whatever has been opened since. A file input's cancel bubbles.
  const cancelled = ({ target }: Event) => target === dialog.current && closed();
  return (
    <dialog ref={dialog} class={wide ? "wide" : ""} aria-label={title} onCancel={cancelled} onClose={closed}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label={lab.words.t("action.close")} onClick={closed} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
