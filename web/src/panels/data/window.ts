/** Which rows and columns of a large table are in view. Only those are in the document. */

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Edit } from "../../generated/messages";

/** Browsers refuse taller elements, so beyond this a pixel of scrolling moves the rows further. */
const MOST_PIXELS = 8e6;
/** A row's height in em, unless `--leading` says otherwise. */
const LEADING = 1.85;
const SPARE_ROWS = 6;
/** Up to this many, all columns are in the document, so that the target can stay in view. */
const FEW_COLUMNS = 24;

/** Sizes in em, so that they follow the type. */
export interface Extent {
  rows: number;
  widths: number[];
  headHeight: number;
  /** Of the row headers, which stay at the left. */
  sideWidth: number;
}

export function useWindow(
  box: RefObject<HTMLElement | null>,
  { rows, widths, headHeight, sideWidth }: Extent,
) {
  const [port, setPort] = useState({ top: 0, left: 0, width: 0, height: 0, em: 13, leading: LEADING });
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const measure = () => {
      const { scrollTop: top, scrollLeft: left, clientWidth: width, clientHeight: height } = element;
      const style = getComputedStyle(element);
      const leading = Number(style.getPropertyValue("--leading")) || LEADING;
      setPort({ top, left, width, height, em: Number.parseFloat(style.fontSize) || 13, leading });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    return () => observer.disconnect();
  }, [box]);

  const { em } = port;
  /** Where each column starts, and where the last one ends. */
  const edges = useMemo(() => {
    let edge = 0;
    return [0, ...widths.map((width) => (edge += Math.ceil(width * em)))];
  }, [widths, em]);
  const [rowHeight, head, side] = [
    Math.round(port.leading * em),
    Math.round(headHeight * em),
    Math.round(sideWidth * em),
  ];
  const room = Math.max(rowHeight, port.height - head);
  const height = Math.min(rows * rowHeight, MOST_PIXELS);
  const stretch = height < MOST_PIXELS ? 1 : (rows * rowHeight - room) / (height - room);
  const scrolled = Math.max(0, Math.min(port.top, height - room));
  const top = scrolled * stretch;
  const spare = Math.min(SPARE_ROWS * rowHeight, scrolled);
  const firstRow = Math.ceil(Math.max(0, top - spare - rowHeight + 1) / rowHeight);
  const lastRow = Math.min(rows, Math.ceil((top + room) / rowHeight) + (stretch > 1 ? 0 : SPARE_ROWS));
  const above = Math.max(0, scrolled - top + firstRow * rowHeight);
  const columnAt = (x: number) => edges.findLastIndex((edge) => edge <= x);
  const reach = widths.length > FEW_COLUMNS ? 1 : FEW_COLUMNS;
  const lastColumn = Math.min(widths.length, columnAt(port.left + port.width) + 1 + reach);

  /** Scroll just far enough to show a row and, if given, a column. */
  const reveal = (row: number, column?: number) => {
    const element = box.current as HTMLElement;
    const within = (now: number, start: number, end: number, size: number) =>
      Math.min(start, Math.max(now, end - size));
    const now = element.scrollTop * stretch;
    element.scrollTop =
      within(now, row * rowHeight, (row + 1) * rowHeight, element.clientHeight - head) / stretch;
    if (column === undefined) return;
    const [start = 0, end = 0] = edges.slice(column);
    // Well clear of the right edge, where the target may be pinned.
    element.scrollLeft = within(element.scrollLeft, start, end, (element.clientWidth - side) * 0.6);
  };
  return {
    firstRow,
    lastRow,
    firstColumn: Math.max(0, Math.min(lastColumn, columnAt(port.left)) - reach),
    lastColumn,
    above,
    below: Math.max(0, height - above - (lastRow - firstRow) * rowHeight),
    pageRows: Math.floor(room / rowHeight),
    edges,
    rowHeight,
    head,
    side,
    reveal,
  };
}

export function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first) }, (_, offset) => first + offset);
}

/** Roughly how wide a text is, in em. Measuring thousands of columns would be slow. */
export function roughWidth(text: string): number {
  return [...text.slice(0, 40)].reduce((width, character) => width + (character > "\u2e7f" ? 1 : 0.6), 0);
}

/** The rows that are not erased and, if given, are among `only`; or their number, if that is all of them. */
export function rowsLeft(count: number, edits: Edit[], only?: ReadonlySet<number> | null): number | number[] {
  const gone = new Set(edits.filter(({ erased }) => erased).map(({ row }) => row));
  if (!only && gone.size === 0) return count;
  return range(0, count).filter((row) => !gone.has(row) && (!only || only.has(row)));
}

export function countOf(rows: number | number[]): number {
  return typeof rows === "number" ? rows : rows.length;
}
