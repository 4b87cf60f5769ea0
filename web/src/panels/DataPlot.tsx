/** The data's picture in the page, with the choice of its axes. */

import { useCallback } from "preact/hooks";
import { familyOf } from "../families";
import type { Stage } from "../figures/marks";
import { type Layers, plotLayout, plotMarks } from "../figures/plot";
import type { Frame, Plot } from "../generated/messages";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { Figure } from "../ui/Figure";
import { Select } from "../ui/widgets";
import { Brushes, type Editor, useEditor } from "./brushes";
import { SliceTools, type Slicing, useSlicing } from "./slicing";

function rowsOfHoveredClass({ hover, data }: Lab): Set<number> | null {
  if (!hover.value?.startsWith("class:")) return null;
  const index = Number(hover.value.slice("class:".length));
  return new Set([...data.outcomes.keys()].filter((row) => data.outcomes[row] === index));
}

function layersOf(lab: Lab, plot: Plot, frame: Frame | null, slicing: Slicing, stage: Stage): Layers {
  const family = familyOf(lab);
  const picture = frame?.picture as never;
  const lighting = { ...slicing, lit: lab.lit.value, litRows: lab.litRows.value ?? rowsOfHoveredClass(lab) };
  if (!picture) return lighting;
  const share = frame === lab.frame ? lab.motion.share.value : 1;
  return {
    ...lighting,
    motion: share < 1 ? { share, before: lab.motion.before?.picture } : undefined,
    under: (inner) => family.under?.(picture, inner, lab) ?? [],
    over: (inner) => family.over?.(picture, inner, lab) ?? [],
    legend: family.legend?.(picture, { ...stage, plot, regions: slicing.regions }),
  };
}

/** `frame` is another moment than the one on show. */
export function DataPlot({ plot, frame }: { plot: Plot; frame?: Frame }) {
  const lab = useLab();
  const { data } = lab;
  const { t, name } = lab.words;
  const { PlotTools, grab, nudge } = familyOf(lab);
  const editor = useEditor(plot);
  const slicing = useSlicing(plot, editor.dragging.value, frame?.timeline.step);
  const layers = (stage: Stage) => layersOf(lab, plot, frame ?? lab.frame, slicing, stage);
  // The scene changes ahead of the fit, and drawing the old picture again would hold up the new one.
  const draw = useCallback(
    (stage: Stage) => plotMarks(stage, data, plot, layers(stage)),
    [data, plot, frame, slicing.fidelity, slicing.regions],
  );
  const description = t(slicing.regions ? "plot.description" : "plot.description.bare", {
    rows: data.counts[0] + data.counts[1] + data.counts[2],
    x: name(plot.x.name),
    y: name(plot.y.name),
    target: name(data.target),
  });
  return (
    <>
      <Figure
        name="plot"
        description={description}
        draw={draw}
        onPress={(tag, point, stage, onHandle) => {
          const axes = plotLayout(stage, data, plot, layers(stage));
          const grabs = onHandle || editor.tool === "move"; // a brush paints over all but a handle
          return (grabs ? grab?.(lab, tag, point, axes) : undefined) ?? editor.press(tag, point, axes);
        }}
        onPick={editor.pick}
        onKey={(event, tag) => nudge?.(lab, tag, event) || editor.key(event, tag)}
      />
      <div class="toolbar">
        {editor.enabled && <Brushes editor={editor} />}
        {plot.choices.length > 2 && !lab.hides("axes") && <AxisChoices plot={plot} />}
        {editor.tool === 0 && data.task === "regression" && !plot.flat && <NewValue editor={editor} />}
        {PlotTools && lab.frame && <PlotTools picture={lab.frame.picture as never} />}
      </div>
      <SliceTools plot={plot} slicing={slicing} />
    </>
  );
}

function AxisChoices({ plot }: { plot: Plot }) {
  const lab = useLab();
  const { t, name } = lab.words;
  const choice = (axis: "x" | "y", other: "x" | "y", arrow: string) => (
    <Select
      label={t(`param.${axis}_axis`)}
      options={plot.choices.map((column) => [column, `${arrow} ${name(column)}`])}
      value={plot[axis].name}
      onChange={(column) => {
        const kept = plot[column === plot[other].name ? axis : other].name; // choosing the other swaps them
        lab.configure({ [`${axis}_axis`]: column, [`${other}_axis`]: kept });
      }}
    />
  );
  return (
    <div class="axis-choices">
      {choice("x", "y", "→")}
      {choice("y", "x", "↑")}
    </div>
  );
}

function NewValue({ editor }: { editor: Editor }) {
  const { words, data } = useLab();
  const change = ({ value }: HTMLInputElement) => (editor.chosenValue.value = value ? Number(value) : null);
  return (
    <label>
      {words.name(data.target)} =
      <input
        type="number"
        step="any"
        value={editor.value}
        onChange={(event) => change(event.currentTarget)}
      />
    </label>
  );
}
