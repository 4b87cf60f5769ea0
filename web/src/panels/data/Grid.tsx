/** A table of any size that scrolls, and whose cells can be edited. Python sends the cells near the view. */

import type { ComponentChildren } from "preact";
import { useEffect, useId, useMemo, useRef, useState } from "preact/hooks";
import type { ColumnFacts, Edit, RefusedCell } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { Message } from "../../ui/widgets";
import { CellEditor } from "./CellEditor";
import { countOf, type Extent, range, useWindow } from "./window";

/** Cells are asked for in blocks, so that most scrolling asks for nothing. */
const BLOCK_ROWS = 50;
const BLOCK_COLUMNS = 10;

interface Props extends Omit<Extent, "rows"> {
  of: "scene" | "preview";
  /** Changes when the preview's cells do. The scene's are followed anyway. */
  version?: unknown;
  columns: ColumnFacts[];
  /** The names of all the table's columns, if `columns` are only some. */
  among?: string[];
  /** How many rows there are, or which of them to show. */
  rows: number | number[];
  corner: ComponentChildren;
  heading: (column: ColumnFacts) => ComponentChildren;
  columnClass: (name: string) => string;
  /** Drawn beside a row's number. */
  badge?: (row: number) => ComponentChildren;
  rowClass?: (row: number) => string;
  chosen?: number;
  onPoint?: (row: number | null) => void;
  onChoose?: (row: number) => void;
  onEdit?: (edit: Edit) => void;
  /** On a touch screen, one tap on a cell begins to type over it. */
  typesOver?: boolean;
  /** Typed cells that their columns cannot hold. */
  refused: RefusedCell[];
}

interface Cursor {
  /** Its place among the rows on show. */
  place: number;
  column: number;
  /** While editing: what was typed before its box opened, or "" to keep the cell's text. */
  typed?: string;
  /** The text is selected, so that typing replaces it. */
  over?: boolean;
}

export function Grid(props: Props) {
  const { columns, rows, chosen, onChoose, onEdit, onPoint } = props;
  const { words } = useLab();
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const grid = useRef<HTMLTableElement>(null);
  const [cursor, setCursor] = useState<Cursor | null>(null);
  const count = countOf(rows);
  const rowAt = (place: number) => (typeof rows === "number" ? place : (rows[place] as number));
  const view = useWindow(box, { ...props, rows: count });
  const { lineOf, textAt, choicesOf } = useCells(props, view, count, rowAt);
  const shown = range(view.firstColumn, Math.min(view.lastColumn, columns.length));

  useEffect(() => {
    const place = chosen === undefined || typeof rows === "number" ? chosen : rows.indexOf(chosen);
    if (place !== undefined && place >= 0 && place < count) view.reveal(place);
  }, [chosen, count, view.pageRows]);

  const moveTo = (place: number, column: number) => {
    const clamp = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));
    const next = { place: clamp(place, count), column: clamp(column, columns.length) };
    setCursor(next);
    view.reveal(next.place, next.column);
  };
  const write = ({ place, column }: Cursor, cell: string | null) =>
    onEdit?.({ row: rowAt(place), cells: { [(columns[column] as ColumnFacts).name]: cell } });
  const keyDown = (event: KeyboardEvent) => {
    if (event.target !== grid.current || event.altKey || count === 0) return;
    const at = cursor ?? { place: view.firstRow, column: 0 };
    const move = moveOf(event, view.pageRows);
    if (move) moveTo(at.place + (cursor ? move[0] : 0), at.column + (cursor ? move[1] : 0));
    else if (event.ctrlKey || event.metaKey || !cursor) return;
    else if (event.key === " ") onChoose?.(rowAt(at.place));
    else if (event.key === "Delete" || event.key === "Backspace") write(at, null);
    else if (onEdit && (event.key === "Enter" || event.key === "F2" || event.key.length === 1)) {
      view.reveal(at.place, at.column);
      // The box opens only once the cell's text has arrived, and keys may come before that.
      setCursor({ ...at, typed: (at.typed ?? "") + (event.key.length === 1 ? event.key : "") });
    } else return;
    event.preventDefault();
  };

  const cell = (place: number, index: number) => {
    const column = columns[index] as ColumnFacts;
    const row = rowAt(place);
    const wrong = props.refused.find((cell) => cell.row === row && cell.column === column.name);
    const text = wrong?.text ?? textAt(row, column.name);
    const here = cursor?.place === place && cursor.column === index;
    const label = text && column.nominal ? words.name(text) : text;
    const click = () => {
      const over = props.typesOver && onEdit && matchMedia("(pointer: coarse)").matches;
      if (!over && !here && row !== chosen) onChoose?.(row);
      const typed = here && onEdit ? (cursor.typed ?? "") : over ? "" : undefined;
      setCursor({ place, column: index, typed, over });
    };
    const finish = (value: string | null | undefined, step?: [number, number]) => {
      if (value !== undefined && value !== text) write({ place, column: index }, value);
      moveTo(place + (step?.[0] ?? 0), index + (step?.[1] ?? 0));
      if (step) grid.current?.focus({ preventScroll: true });
    };
    const classes = [
      props.columnClass(column.name),
      column.nominal || "number",
      here && "cursor",
      text === null && "gap",
      wrong && "refused",
    ];
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the table handles the keys of all its cells
      <td
        key={index}
        id={here ? id : undefined}
        class={classes.filter((name) => typeof name === "string").join(" ")}
        aria-colindex={index + 2}
        title={label && label.length > 12 ? label : undefined}
        onClick={click}
      >
        {here && cursor.typed !== undefined && text !== undefined ? (
          <CellEditor
            column={column.name}
            choices={choicesOf(column.name)}
            line={lineOf(row)}
            text={cursor.typed || label || ""}
            selected={cursor.over}
            onFinish={finish}
          />
        ) : text === null ? (
          "?"
        ) : (
          label
        )}
      </td>
    );
  };

  const { edges, side } = view;
  const cursorShows =
    cursor && shown.includes(cursor.column) && cursor.place >= view.firstRow && cursor.place < view.lastRow;
  return (
    <>
      <div ref={box} class="cells" style={{ "--row": px(view.rowHeight) }}>
        <table
          ref={grid}
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: the standard markup of an editable table
          role="grid"
          tabIndex={0}
          aria-label={words.t("table.label")}
          aria-rowcount={count + 1}
          aria-colcount={columns.length + 1}
          aria-activedescendant={cursorShows ? id : undefined}
          style={{ width: px(side + (edges.at(-1) ?? 0)) }}
          onKeyDown={keyDown}
          onPointerLeave={() => onPoint?.(null)}
        >
          <thead>
            <tr style={{ height: px(view.head) }} aria-rowindex={1}>
              <th style={{ width: px(side) }}>{props.corner}</th>
              <Filler width={edges[view.firstColumn]} />
              {shown.map((index) => {
                const column = columns[index] as ColumnFacts;
                return (
                  <th
                    key={column.name}
                    scope="col"
                    class={`${props.columnClass(column.name)} ${column.nominal ? "" : "number"}`}
                    aria-colindex={index + 2}
                    style={{ width: px((edges[index + 1] ?? 0) - (edges[index] ?? 0)) }}
                  >
                    {props.heading(column)}
                  </th>
                );
              })}
              <Filler />
            </tr>
          </thead>
          <tbody>
            <Spacer height={view.above} />
            {range(view.firstRow, view.lastRow).map((place) => {
              const row = rowAt(place);
              return (
                <tr
                  key={row}
                  class={props.rowClass?.(row)}
                  data-row={row}
                  aria-rowindex={place + 2}
                  aria-selected={onChoose && row === chosen}
                  onPointerEnter={() => onPoint?.(row)}
                >
                  <th scope="row" onClick={() => onChoose?.(row)}>
                    <span class="row-name">
                      <span>{lineOf(row)}</span>
                      {props.badge?.(row)}
                    </span>
                  </th>
                  <Filler />
                  {shown.map((index) => cell(place, index))}
                  <Filler />
                </tr>
              );
            })}
            <Spacer height={view.below} />
          </tbody>
        </table>
      </div>
      <Message notice={props.refused[0]?.reason} />
    </>
  );
}

function px(size: number | undefined): string {
  return size === undefined ? "auto" : `${size}px`;
}

/** Stands for the columns that are out of view. */
function Filler({ width }: { width?: number }) {
  return <td class="filler" style={{ width: px(width) }} aria-hidden="true" />;
}

function Spacer({ height }: { height: number }) {
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: it takes no focus
  return <tr style={{ height: px(height) }} aria-hidden="true" />;
}

/** The rows and columns that a key moves by. */
function moveOf({ key, ctrlKey, metaKey }: KeyboardEvent, page: number): [number, number] | undefined {
  const far = Number.MAX_SAFE_INTEGER;
  const whole = ctrlKey || metaKey ? far : 0;
  const moves: Record<string, [number, number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    Home: [-whole, -far],
    End: [whole, far],
  };
  return moves[key];
}

function useCells(
  { of, version, columns, among }: Props,
  view: ReturnType<typeof useWindow>,
  count: number,
  rowAt: (place: number) => number,
) {
  const around = (first: number, last: number, block: number) =>
    [Math.max(0, Math.floor(first / block) - 1) * block, (Math.floor(last / block) + 2) * block] as const;
  const [top, bottom] = around(view.firstRow, view.lastRow, BLOCK_ROWS);
  const inTable = (index: number) => among?.indexOf((columns[index] ?? columns.at(-1))?.name ?? "") ?? index;
  const [first, last] = around(inTable(view.firstColumn), inTable(view.lastColumn), BLOCK_COLUMNS);
  const rows = range(top, Math.min(count, bottom)).map(rowAt);
  const { value } = useCall("data.cells", { of, rows, first, last }, version);
  return useMemo(() => {
    const places = new Map(value?.rows.map((row, place) => [row, place]));
    const indexOf = (name: string) => value?.names.indexOf(name) ?? -1;
    return {
      lineOf: (row: number) => value?.lines[places.get(row) ?? -1] ?? row + 1,
      /** Null for a gap, and undefined until it has arrived. */
      textAt: (row: number, name: string) => value?.texts[indexOf(name)]?.[places.get(row) ?? -1],
      choicesOf: (name: string) => value?.choices[indexOf(name)],
    };
  }, [value]);
}
