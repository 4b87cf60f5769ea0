/** The box in which one cell is typed. */

import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useLab } from "../../state/hooks";

interface Props {
  column: string;
  /** The column's categories, unless it holds numbers. */
  choices?: string[] | null;
  line: number;
  text: string;
  selected?: boolean;
  /** The cell (null if emptied, undefined if given up) and, if a key ended it, where to move. */
  onFinish: (cell: string | null | undefined, step?: [number, number]) => void;
}

export function CellEditor({ column, choices, line, text, selected, onFinish }: Props) {
  const { words } = useLab();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const finished = useRef(false); // losing the focus follows every other way of ending
  useLayoutEffect(() => {
    const box = input.current as HTMLInputElement;
    box.value = text;
    box.focus({ preventScroll: true });
    if (selected) box.select();
  }, []);

  const typed = () => {
    const value = input.current?.value.trim() ?? "";
    if (value === "" || value === "?") return null;
    if (!choices) return value.normalize("NFKC").replace("−", "-");
    // Built-in tables are shown translated, but stored as printed.
    return choices.find((choice) => words.name(choice) === value) ?? value;
  };
  const finish: Props["onFinish"] = (cell, step) => {
    if (finished.current) return;
    finished.current = true;
    onFinish(cell, step);
  };
  const keyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape") finish(undefined, [0, 0]);
    else if (event.key === "Enter") finish(typed(), [1, 0]);
    else if (event.key === "Tab") finish(typed(), [0, event.shiftKey ? -1 : 1]);
    else return;
    event.preventDefault();
  };
  return (
    <>
      <input
        ref={input}
        type="text"
        list={choices?.length ? id : undefined}
        aria-label={words.t("table.cell", { column: words.name(column), row: line })}
        autocomplete="off"
        spellcheck={false}
        onKeyDown={keyDown}
        onBlur={() => finish(typed())}
      />
      <datalist id={id}>
        {choices?.map((choice) => (
          <option key={choice} value={words.name(choice)} />
        ))}
      </datalist>
    </>
  );
}
