/** With more features than axes the plot is a slice of the model: whether to draw it, and where it is cut. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { rowOf } from "../figures/points";
import { isSliced } from "../figures/slice";
import { type Fidelity, type HeldRange, type Plot, Role } from "../generated/messages";
import { useLab, useStream } from "../state/hooks";
import type { Lab } from "../state/lab";
import { IconButton, Select, Tick } from "../ui/widgets";
import { brief } from "../words";

const NOTCHES = 100;
/** A judgement of the moment before stands in for this long, so that a quick change causes no blink. */
const STANDS_IN_MS = 700;

export interface Slicing {
  fidelity?: Fidelity;
  /** Whether the model's regions are drawn. */
  regions: boolean;
}

/** The row that the slice on show goes through. `lab.focus` changes ahead of the picture. */
function chosenRow({ fit, data }: Lab): number | undefined {
  const row = rowOf(String(fit.accepted.value.settings.focus));
  return (data.roles[row ?? -1] ?? Role.unused) === Role.unused ? undefined : row;
}

/** Unasked, a slice is drawn only if it is `faithful`. Choosing a row asks for the slice through it. */
export function showsRegions(lab: Lab, plot: Plot, faithful: boolean): boolean {
  const { regions } = lab.scene.settings;
  if (!isSliced(plot)) return true;
  return regions === "auto" ? faithful || chosenRow(lab) !== undefined : regions === "on";
}

/** `step` is another than the one on show. */
export function useSlicing(plot: Plot, dragging: boolean, step?: number): Slicing {
  const lab = useLab();
  const matters = lab.frame !== null && (isSliced(plot) || plot.spread !== null);
  const { value, standsIn } = useStream("plot.fidelity", matters ? { step } : null);
  const [outdated, setOutdated] = useState<typeof value>();
  const awaited = standsIn || lab.fit.fitting.value;
  useEffect(() => {
    const timer = awaited ? setTimeout(() => setOutdated(value), STANDS_IN_MS) : 0;
    return () => clearTimeout(timer);
  }, [awaited, value]);
  const about = [lab.source.value, lab.scene.model, lab.data.target, plot.x.name, plot.y.name];
  const current = matters && value !== outdated && value?.about.join() === about.join();
  const fidelity = current ? value?.fidelity : undefined;
  // While the model moves, the regions may go but do not come back, so they neither flicker nor mislead.
  const faithful = useRef(false);
  const moving = dragging || lab.player.playing.value;
  faithful.current = Boolean(fidelity?.faithful) && (faithful.current || !moving);
  return { fidelity, regions: showsRegions(lab, plot, faithful.current) };
}

/** One line on what the picture shows. */
export function sliceRemark(lab: Lab, plot: Plot, { fidelity, regions }: Slicing): string {
  const { t } = lab.words;
  if (!fidelity || !isSliced(plot)) return "";
  const { counts, features } = lab.data;
  const [row, gaps] = [chosenRow(lab), counts[0] + counts[1] + counts[2] - fidelity.drawn];
  const share = Math.floor(100 * (1 - fidelity.astray.length / (fidelity.drawn || 1)) + 1e-9);
  const said = regions
    ? [
        row === undefined ? t("plot.slice.held") : t("plot.slice.row", { row: row + 1 }),
        t(fidelity.faithful ? "plot.slice.fits" : "plot.slice.fades", { share }),
      ]
    : [t(fidelity.faithful ? "plot.slice.off" : "plot.slice.misleads", { count: features.length })];
  return [...said, ...(gaps > 0 ? [t("plot.gaps", { count: gaps })] : [])].join(" ");
}

export function SliceTools({ plot, slicing }: { plot: Plot; slicing: Slicing }) {
  const lab = useLab();
  const open = useSignal(lab.scene.settings.held !== null);
  if (!isSliced(plot)) return null;
  // Where the rule alone would do as she asks, it stays in force for the next model.
  const turn = (on: boolean) => {
    const unasked = Boolean(slicing.fidelity?.faithful) || chosenRow(lab) !== undefined;
    lab.set("regions", on === unasked ? "auto" : on ? "on" : "off");
  };
  return (
    <>
      <div class="toolbar slice-tools">
        {!lab.hides("regions") && (
          <Tick on={slicing.regions} onChange={turn} disabled={lab.locks("regions")}>
            {lab.words.param("regions")}
          </Tick>
        )}
        {!lab.hides("held") && (
          <IconButton
            icon="settings"
            label={lab.words.t("plot.held_open")}
            pressed={open.value}
            onClick={() => (open.value = !open.value)}
          />
        )}
        <p class="remark slice-remark">{sliceRemark(lab, plot, slicing)}</p>
      </div>
      {open.value && !lab.hides("held") && <Held plot={plot} />}
    </>
  );
}

/** Lists where the other features stand, and moves any one of them. */
function Held({ plot }: { plot: Plot }) {
  const lab = useLab();
  const { t, name } = lab.words;
  const moved = (lab.scene.settings.held ?? {}) as Plot["held"];
  const rowInFocus = rowOf(lab.focus) !== undefined;
  const throughRow = rowInFocus && chosenRow(lab) !== undefined;
  const held = throughRow ? plot.held : { ...plot.held, ...moved };
  const picked = useSignal(Object.keys(moved).at(-1));
  const range = plot.ranges.find((one) => one.name === picked.value) ?? (plot.ranges[0] as HeldRange);
  const text = (cell: Plot["held"][string] | undefined) =>
    typeof cell === "number" ? brief(cell, 4) : name(cell ?? "?");
  const hold = (cells: Plot["held"] | null) =>
    lab.configure({ held: cells, regions: "on", focus: rowInFocus ? "" : (lab.focus ?? "") });
  const move = (to: number | string) => hold({ ...(throughRow ? held : moved), [range.name]: to });
  const [value, label] = [held[range.name], t("plot.held_value", { name: name(range.name) })];
  return (
    <fieldset class="toolbar held" disabled={lab.locks("held")}>
      <span class="remark">{t("plot.held")}</span>
      <Select
        label={lab.words.param("held")}
        options={plot.ranges.map((one) => [one.name, `${name(one.name)} = ${text(held[one.name])}`])}
        value={range.name}
        onChange={(column) => (picked.value = column)}
      />
      {range.categories ? (
        <Select
          label={label}
          options={[...(value === null ? [null] : []), ...range.categories].map((one) => [one, text(one)])}
          value={value}
          onChange={(category) => typeof category === "string" && move(category)}
        />
      ) : (
        <input
          type="range"
          aria-label={label}
          aria-valuetext={text(value)}
          min={range.low}
          max={range.high}
          step={
            range.whole && range.high - range.low <= NOTCHES ? 1 : (range.high - range.low) / NOTCHES || 1
          }
          value={value ?? range.low}
          onInput={({ currentTarget: { valueAsNumber: to } }) => move(range.whole ? Math.round(to) : to)}
        />
      )}
      <IconButton
        icon="undo"
        label={t("plot.held_typical")}
        disabled={!throughRow && Object.keys(moved).length === 0}
        onClick={() => hold(null)}
      />
    </fieldset>
  );
}
