import { useMemo, useState } from "preact/hooks";
import { outline } from "../../figures/outline";
import { rowOf } from "../../figures/points";
import { classColor, classShape } from "../../figures/theme";
import { type ColumnFacts, type DataFacts, type Edit, Role } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Button, IconButton, Tick } from "../../ui/widgets";
import type { Words } from "../../words";
import { ColumnEditor } from "./ColumnEditor";
import { Grid } from "./Grid";
import { countOf, type Extent, roughWidth, rowsLeft } from "./window";

const MOST_WIDTH = 16;
/** How much wider a heading or a target is than plain text. */
const BOLD = 1.12;

/** Room for a column's name and its values, in em. */
export function widthOf({ name, examples }: ColumnFacts, words: Words): number {
  const texts = examples.slice(0, 20).map(words.name);
  return Math.min(
    MOST_WIDTH,
    1.1 + Math.max(2, BOLD * roughWidth(words.name(name)), ...texts.map((text) => BOLD * roughWidth(text))),
  );
}

export function shapeText({ t }: Words, rows: number, columns: number): string {
  return t(rows === 1 ? "data.shape.one" : "data.shape", { rows: rows.toLocaleString("en"), columns });
}

/** Which columns a table shows, and its sizes in em. */
export interface Shape extends Omit<Extent, "rows"> {
  columns: ColumnFacts[];
}

/** The room for a row's marker and its role, beside its number. */
export function badgeWidth({ task, counts }: DataFacts): number {
  return (task === "classification" ? 1.2 : 0) + (counts[1] + counts[2] > 0 ? 2.8 : 0);
}

export function targetsOf({ data, scene }: Lab): string[] {
  return [data.target, ...(scene.settings.more_targets as string[])];
}

export function TableView() {
  const lab = useLab();
  const { words, data } = lab;
  const columns = useColumns(lab);
  const widths = useMemo(() => columns.map((column) => widthOf(column, words)), [columns, words]);
  const sideWidth = Math.max(2.5, roughWidth(String(data.roles.length))) + 1 + badgeWidth(data);
  return <ShapedTable {...{ columns, widths, sideWidth }} headHeight={2} />;
}

export function ShapedTable(shape: Shape) {
  const lab = useLab();
  const { words, data } = lab;
  const { t } = words;
  const features = useMemo(() => new Set(data.features), [data]);
  const [filtering, setFiltering] = useState(false);
  const [editingColumns, setEditingColumns] = useState(false);
  const lit = lab.litRows.value;
  const only = filtering ? lit : null;
  const rows = useMemo(() => rowsLeft(data.roles.length, lab.fit.accepted.peek().edits, only), [data, only]);
  const refused = lab.refusedCells.value[lab.source.value] ?? [];
  const chosen = rowOf(lab.focus);
  const editable = !["data", "table", "points"].some(lab.locks);
  const split = data.counts[1] + data.counts[2] > 0;

  const targets = targetsOf(lab);
  const roleOf = (name: string) => (targets.includes(name) ? "target" : features.has(name) ? "" : "left_out");
  const heading = ({ name }: ColumnFacts) => {
    const column = words.name(name);
    return <span title={roleOf(name) ? t(`table.${roleOf(name)}`, { column }) : column}>{column}</span>;
  };
  const badge = (row: number) => (
    <>
      <ClassMarker row={row} />
      {split && <small>{data.roles[row] ? t(`table.role.${Role[data.roles[row]]}`) : ""}</small>}
    </>
  );
  const rowClass = (row: number) =>
    lab.lit.value.has(`row:${row}`) ? "lit" : (lit ? lit.has(row) : data.roles[row]) ? "" : "faded";
  const add = () => {
    const row = lab.nextRow;
    setFiltering(false);
    void lab.edit({ row, cells: {} });
    lab.choose(`row:${row}`);
  };
  const erase = () => {
    lab.choose(null);
    if (chosen !== undefined) void lab.edit({ row: chosen, cells: {}, erased: true });
  };
  return (
    <>
      <Grid
        of="scene"
        {...{ ...shape, rows, heading, badge, rowClass, chosen, refused }}
        among={data.columns}
        typesOver={lab.checksHomework}
        corner={t("table.row")}
        columnClass={roleOf}
        onPoint={(row) => (lab.hover.value = row === null ? null : `row:${row}`)}
        onChoose={(row) => lab.choose(`row:${row}`)}
        onEdit={editable ? (edit) => typeInto(lab, edit) : undefined}
      />
      <div class="toolbar table-tools">
        <span class="remark" title={editable ? t("table.help") : undefined}>
          {shapeText(words, countOf(rows), data.columns.length)}
        </span>
        {lit && (
          <Tick on={filtering} onChange={setFiltering}>
            {t("table.only_lit", { count: lit.size })}
          </Tick>
        )}
        {editable && lab.checksHomework && (
          <Button label={t("columns.edit")} class="quiet" onClick={() => setEditingColumns(true)} />
        )}
        {editable && <IconButton icon="plus" label={t("table.add")} onClick={add} />}
        {editable && (
          <IconButton icon="erase" label={t("table.erase")} disabled={chosen === undefined} onClick={erase} />
        )}
      </div>
      {editingColumns && <ColumnEditor targets={targets} onClose={() => setEditingColumns(false)} />}
    </>
  );
}

/** Asked for when the data changes, not at every step. Until then, the names alone. */
export function useColumns(lab: Lab): ColumnFacts[] {
  const { data } = lab;
  const { value } = useCall("data.columns", {}, data);
  return useMemo(() => {
    const known = new Map(value?.map((column) => [column.name, column]));
    return data.columns.map(
      (name) => known.get(name) ?? { name, nominal: true, gaps: 0, distinct: 0, examples: [] },
    );
  }, [value, data]);
}

/** What she typed and Python would not take stays in its cell, until she types there again. */
async function typeInto(lab: Lab, edit: Edit): Promise<void> {
  const source = lab.source.peek();
  const [column = "", text] = Object.entries(edit.cells)[0] ?? [];
  const reason = await lab.edit(edit);
  const all = lab.refusedCells.peek();
  const cells = (all[source] ?? []).filter((cell) => cell.row !== edit.row || cell.column !== column);
  if (reason) cells.push({ row: edit.row, column, text: String(text ?? ""), reason });
  lab.refusedCells.value = { ...all, [source]: cells };
  if (reason) lab.report(null); // it is said under the table
}

/** The marker that the row has in the plot. */
function ClassMarker({ row }: { row: number }) {
  const { data, theme } = useLab();
  if (data.task !== "classification") return null;
  const outcome = data.outcomes[row] ?? Number.NaN;
  const color = classColor(theme, outcome);
  const d = outline({ kind: "marker", x: 0, y: 0, radius: 3.6, shape: classShape(outcome) });
  return (
    <svg viewBox="-6 -6 12 12" aria-hidden="true">
      {outcome >= 0 && <path d={d} stroke={color} fill={data.roles[row] === Role.train ? color : "none"} />}
    </svg>
  );
}
