/** A labelled number that can be typed over while frames keep arriving. */

import { useSignal } from "@preact/signals";

interface Props {
  label: string;
  title: string;
  value: number;
  onChange: (value: number) => void;
  disabled?: boolean;
}

export function NumberBox({ label, title, value, onChange, disabled }: Props) {
  const held = useSignal<string | null>(null);
  const commit = (input: HTMLInputElement) => {
    if (Number.isFinite(input.valueAsNumber)) onChange(input.valueAsNumber);
  };
  return (
    <label title={title}>
      {label}
      <input
        type="number"
        step="any"
        aria-label={`${label} ${title}`}
        disabled={disabled}
        value={held.value ?? Number(value.toPrecision(4))}
        onFocus={(event) => (held.value = event.currentTarget.value)}
        onInput={(event) => (held.value = event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget)}
        onBlur={() => (held.value = null)}
      />
    </label>
  );
}
