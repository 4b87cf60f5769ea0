/** Editing points on the plot: dragging, adding and erasing, by pointer or keyboard. */

import { type Signal, useSignal } from "@preact/signals";
import { least } from "d3-array";
import type { Axes } from "../figures/axes";
import { contains, type Point } from "../figures/marks";
import { outline } from "../figures/outline";
import { ARROWS } from "../figures/pointing";
import { rowOf } from "../figures/points";
import { classColor, classShape } from "../figures/theme";
import type { Axis, Edit, Plot } from "../generated/messages";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { IconButton } from "../ui/widgets";

/** A number is the class of the points to add. */
type Tool = "move" | "erase" | number;
const MOST_BRUSHES = 8;
const BRUSH_SPACING = 16;
const NUDGE = 1 / 50;

/** One step along the axis: to the next stripe, if it has stripes. */
function nudged({ low, high, stripes }: Axis, value: number, direction: number): number {
  if (stripes.length === 0) return value + direction * NUDGE * (high - low);
  const ahead = stripes.filter((stripe) => (stripe - value) * direction > 0);
  return ahead.at(direction > 0 ? 0 : -1) ?? value;
}

export class Editor {
  constructor(
    private readonly lab: Lab,
    private readonly plot: Plot,
    readonly chosenTool: Signal<Tool | null>,
    /** The target value of points added to a regression surface. */
    readonly chosenValue: Signal<number | null>,
    readonly dragging: Signal<boolean>,
  ) {}

  get enabled(): boolean {
    return !this.lab.locks("points") && !this.lab.hides("points");
  }

  get brushes(): number {
    const { task, classes } = this.lab.data;
    return task === "classification" ? Math.min(classes.length, MOST_BRUSHES) : 1;
  }

  get tool(): Tool {
    const tool = this.chosenTool.value ?? (this.lab.scene.data.startsWith("blank") ? 0 : "move");
    return !this.enabled || (typeof tool === "number" && tool >= this.brushes) ? "move" : tool;
  }

  get value(): number {
    return this.chosenValue.value ?? this.lab.data.outcome_range[1];
  }

  press(tag: string | undefined, start: Point, { box, x, y }: Axes): ((point: Point) => void) | undefined {
    const [tool, row] = [this.tool, rowOf(tag)];
    const placeOf = (point: Point) => ({ x: x.invert(point.x), y: y.invert(point.y) });
    if (!this.enabled || !contains(box, start) || tool === "erase") return undefined;
    if (tool === "move" && row === undefined) return undefined;
    this.dragging.value = true;
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => (this.dragging.value = false), { once: true, capture: true });
    if (tool === "move") return (point) => this.move(row as number, placeOf(point));
    let last = start;
    const stroke = `stroke:${this.lab.nextRow}`;
    this.add(tool, placeOf(start), stroke);
    return (point) => {
      if (!contains(box, point) || Math.hypot(point.x - last.x, point.y - last.y) < BRUSH_SPACING) return;
      last = point;
      this.add(tool, placeOf(point), stroke);
    };
  }

  pick = (tag: string | undefined): void => {
    const row = rowOf(tag);
    if (this.tool === "move") this.lab.choose(tag ?? null);
    else if (this.tool === "erase" && row !== undefined) this.erase(row);
  };

  key = (event: KeyboardEvent, tag: string | undefined): boolean => {
    const { x, y, xs, ys } = this.plot;
    const [tool, row, arrow] = [this.tool, rowOf(tag ?? this.lab.focus), ARROWS[event.key]];
    if (event.key === "Enter" && typeof tool === "number") {
      this.lab.hover.value = `row:${this.lab.nextRow}`; // ready to be moved from the middle
      this.add(tool, { x: (x.low + x.high) / 2, y: (y.low + y.high) / 2 });
    } else if (!this.enabled || row === undefined) return false;
    else if (event.key === "Delete" || event.key === "Backspace") this.erase(row);
    else if (arrow && event.shiftKey) {
      this.move(row, {
        x: nudged(x, xs[row], arrow.x),
        y: nudged(y, ys[row], arrow.y),
      });
    } else return false;
    return true;
  };

  private move(row: number, place: Point): void {
    void this.lab.edit({ row, cells: this.cellsAt(place) }, `row:${row}`);
  }

  private add(brush: number, place: Point, gesture?: string): void {
    const { target, classes } = this.lab.data;
    const cells = { ...this.plot.held, [target]: classes[brush] ?? this.value, ...this.cellsAt(place) };
    void this.lab.edit({ row: this.lab.nextRow, cells }, gesture);
  }

  private erase(row: number): void {
    void this.lab.edit({ row, cells: {}, erased: true });
  }

  /** The cells of a point at these coordinates, kept on the plot and rounded to a stripe or about a pixel. */
  private cellsAt(place: Point): Edit["cells"] {
    const classesGoUp = this.plot.flat && this.lab.data.task === "classification";
    return Object.fromEntries(
      (classesGoUp ? (["x"] as const) : (["x", "y"] as const)).map((axis) => {
        const { name, low, high, stripes, names } = this.plot[axis];
        const stripe = least(stripes, (value) => Math.abs(value - place[axis]));
        if (stripe !== undefined) return [name, names?.[stripe] ?? stripe];
        const places = Math.max(0, Math.min(100, Math.ceil(Math.log10(400 / (high - low)))));
        const inset = (high - low) / 100;
        return [name, Number(Math.max(low + inset, Math.min(high - inset, place[axis])).toFixed(places))];
      }),
    );
  }
}

export function useEditor(plot: Plot): Editor {
  return new Editor(
    useLab(),
    plot,
    useSignal<Tool | null>(null),
    useSignal<number | null>(null),
    useSignal(false),
  );
}

export function Brushes({ editor }: { editor: Editor }) {
  const { data, theme, words } = useLab();
  const button = (tool: Tool, icon: Parameters<typeof IconButton>[0]["icon"], label: string) => (
    <IconButton
      icon={icon}
      label={label}
      pressed={editor.tool === tool}
      onClick={() => (editor.chosenTool.value = tool)}
    />
  );
  return (
    <div class="brushes">
      {button("move", "move", words.t("plot.move"))}
      {data.task === "regression" && button(0, "plus", words.t("plot.add"))}
      {data.classes.slice(0, editor.brushes).map((name, index) => (
        <span key={name} class="brush" style={{ color: classColor(theme, index) }}>
          {button(
            index,
            { d: outline({ kind: "marker", x: 10, y: 10, radius: 4.5, shape: classShape(index) }) },
            words.t("plot.add_class", { name: words.name(name) }),
          )}
        </span>
      ))}
      {button("erase", "erase", words.t("plot.erase"))}
    </div>
  );
}
