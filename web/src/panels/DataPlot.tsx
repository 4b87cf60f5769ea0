/** The data's picture in the page, where points can be dragged, added and erased. */

import { useSignal } from "@preact/signals";
import { familyOf } from "../families";
import { contains, type Point, type Stage } from "../figures/marks";
import { outline } from "../figures/outline";
import { type Layers, plotLayout, plotMarks } from "../figures/plot";
import { rowOf } from "../figures/points";
import { classColor, classShape } from "../figures/theme";
import type { Edit, Plot } from "../generated/messages";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { brief } from "../state/words";
import { Figure } from "./Figure";
import { IconButton, Select } from "./widgets";

/** A number is the class of the points to add. */
type Tool = "move" | "erase" | number;
const MOST_BRUSHES = 6;
const BRUSH_SPACING = 16;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

function layersOf(lab: Lab, stage: Stage): Layers {
  const family = familyOf(lab);
  const picture = lab.frame?.picture as never;
  const lit = lab.lit.value;
  const litClass = lab.hover.value?.startsWith("class:") ? Number(lab.hover.value.slice(6)) : null;
  const classRows =
    litClass === null
      ? null
      : new Set([...lab.data.outcomes.keys()].filter((row) => lab.data.outcomes[row] === litClass));
  const litRows = lab.litRows.value ?? classRows;
  if (!picture) return { lit, litRows };
  return {
    lit,
    litRows,
    under: (inner) => family.under?.(picture, inner) ?? [],
    over: (inner) => family.over?.(picture, inner) ?? [],
    legend: family.legend?.(picture, stage),
  };
}

/** The cells of a point at these coordinates, kept on the plot and rounded to about a pixel. */
function cellsAt(lab: Lab, plot: Plot, place: Point): Edit["cells"] {
  const sliding = plot.flat && lab.data.task === "classification" ? (["x"] as const) : (["x", "y"] as const);
  return Object.fromEntries(
    sliding.map((axis) => {
      const { name, low, high } = plot[axis];
      const places = Math.max(0, Math.min(100, Math.ceil(Math.log10(400 / (high - low)))));
      const inset = (high - low) / 100;
      return [name, Number(Math.max(low + inset, Math.min(high - inset, place[axis])).toFixed(places))];
    }),
  );
}

export function DataPlot({ plot }: { plot: Plot }) {
  const lab = useLab();
  const { data } = lab;
  const { t, name } = lab.words;
  const chosenTool = useSignal<Tool | null>(null);
  const editable = !lab.locks("points") && !lab.hides("points");
  const brushes = data.task === "classification" ? Math.min(data.classes.length, MOST_BRUSHES) : 1;
  const wanted = chosenTool.value ?? (lab.scene.data === "blank" ? 0 : "move");
  const tool = typeof wanted === "number" && wanted >= brushes ? "move" : wanted;
  const layoutOf = (stage: Stage) => plotLayout(stage, data, plot, layersOf(lab, stage).legend);
  const erase = (row: number) => lab.edit({ row, cells: {}, erased: true });

  const press = (link: string | undefined, start: Point, stage: Stage) => {
    const { box, x, y } = layoutOf(stage);
    const cells = (point: Point) => cellsAt(lab, plot, { x: x.invert(point.x), y: y.invert(point.y) });
    const row = rowOf(link);
    if (!editable || !contains(box, start) || tool === "erase") return undefined;
    if (tool === "move")
      return row === undefined ? undefined : (point: Point) => lab.edit({ row, cells: cells(point) });
    const label = data.task === "classification" ? { [data.target]: data.classes[tool] ?? null } : {};
    let last = start;
    const add = (point: Point) => {
      last = point;
      lab.edit({ row: lab.nextRow, cells: { ...plot.held, ...newTarget(), ...label, ...cells(point) } });
    };
    add(start);
    return (point: Point) => {
      if (contains(box, point) && Math.hypot(point.x - last.x, point.y - last.y) > BRUSH_SPACING) add(point);
    };
  };
  const newValue = useSignal<number | null>(null);
  const newTarget = () => ({ [data.target]: newValue.value ?? data.outcome_range[1] });

  const pick = (link: string | undefined) => {
    const row = rowOf(link);
    if (tool === "move" || !editable) lab.choose(link ?? null);
    else if (tool === "erase" && row !== undefined) erase(row);
  };

  const key = (event: KeyboardEvent, link: string | undefined) => {
    const [row, arrow] = [rowOf(link ?? lab.focus), ARROWS[event.key]];
    if (!editable || row === undefined) return false;
    if (event.key === "Delete" || event.key === "Backspace") erase(row);
    else if (arrow && event.shiftKey) {
      const nudged = (axis: "x" | "y") =>
        (plot[`${axis}s`][row] ?? 0) + (arrow[axis] * (plot[axis].high - plot[axis].low)) / 50;
      lab.edit({ row, cells: cellsAt(lab, plot, { x: nudged("x"), y: nudged("y") }) });
    } else return false;
    return true;
  };

  const toolButton = (value: Tool, icon: "move" | "erase" | "plus" | { d: string }, label: string) => (
    <IconButton
      icon={icon}
      label={label}
      pressed={tool === value}
      onClick={() => (chosenTool.value = value)}
    />
  );
  const held = Object.entries(plot.held).map(
    ([column, value]) =>
      `${name(column)} = ${typeof value === "number" ? brief(value, 4) : name(value ?? "?")}`,
  );
  const heldText = t("plot.held", { values: held.join(", ") });
  const { PlotTools } = familyOf(lab);
  const description = t("plot.description", {
    rows: data.counts[0] + data.counts[1] + data.counts[2],
    x: name(plot.x.name),
    y: name(plot.y.name),
    target: name(data.target),
  });

  return (
    <>
      <div class="plot">
        {editable && (
          <div class="brushes">
            {toolButton("move", "move", t("plot.move"))}
            {data.task === "regression" && toolButton(0, "plus", t("plot.add"))}
            {data.classes.slice(0, brushes).map((label, index) => (
              <span key={label} class="brush" style={{ color: classColor(lab.theme, index) }}>
                {toolButton(
                  index,
                  { d: outline({ kind: "marker", x: 10, y: 10, radius: 4.5, shape: classShape(index) }) },
                  t("plot.add_class", { name: name(label) }),
                )}
              </span>
            ))}
            {toolButton("erase", "erase", t("plot.erase"))}
          </div>
        )}
        <Figure
          name="plot"
          description={description}
          draw={(stage) => plotMarks(stage, data, plot, layersOf(lab, stage))}
          onPress={press}
          onPick={pick}
          onKey={key}
        />
      </div>
      <div class="toolbar">
        {plot.choices.length > 2 &&
          !lab.hides("axes") &&
          (["x", "y"] as const).map((axis) => (
            <Select
              key={axis}
              label={t(`param.${axis}_axis`)}
              options={plot.choices.map((choice) => [choice, `${axis === "x" ? "→" : "↑"} ${name(choice)}`])}
              value={plot[axis].name}
              onChange={(choice) => {
                const other = axis === "x" ? "y" : "x";
                const kept = choice === plot[other].name ? plot[axis].name : plot[other].name;
                lab.configure({ [`${axis}_axis`]: choice, [`${other}_axis`]: kept });
              }}
            />
          ))}
        {tool === 0 && data.task === "regression" && !plot.flat && (
          <label>
            {name(data.target)} ={" "}
            <input
              type="number"
              step="any"
              value={Object.values(newTarget())[0]}
              onChange={({ currentTarget }) =>
                (newValue.value = currentTarget.value ? currentTarget.valueAsNumber : null)
              }
            />
          </label>
        )}
        {PlotTools && lab.frame && <PlotTools picture={lab.frame.picture as never} />}
      </div>
      {held.length > 0 && (
        <p class="remark held" title={heldText}>
          {heldText}
        </p>
      )}
    </>
  );
}
