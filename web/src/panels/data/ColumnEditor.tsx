/** Renaming, removing and adding the columns of a small table, and choosing its targets. It then becomes one's own. */

import { range } from "d3-array";
import { useState } from "preact/hooks";
import type { WantedColumn } from "../../generated/messages";
import { useLab, useTask } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { unusedName } from "../../state/tables";
import { Button, Dialog, IconButton, Message } from "../../ui/widgets";
import { rowsLeft } from "./window";

async function apply(lab: Lab, typed: WantedColumn[]): Promise<void> {
  const { scene, data, words } = lab;
  // A name that she left alone keeps its translations.
  const wanted = typed.map(({ name, ...column }) => ({
    ...column,
    name: column.source && name === words.name(column.source) ? column.source : name.trim(),
  }));
  const left = rowsLeft(data.roles.length, scene.edits, null);
  const rows = typeof left === "number" ? range(left) : left;
  const change = await lab.client.call("data.with_columns", { rows, wanted });
  const file = unusedName(lab, (number) => `${words.t("data.own")} ${number}`);
  await lab.change({ ...change, file });
}

export function ColumnEditor({ targets, onClose }: { targets: string[]; onClose: () => void }) {
  const lab = useLab();
  const { t, name } = lab.words;
  const { run, busy, error } = useTask();
  const [columns, setColumns] = useState<WantedColumn[]>(
    lab.data.columns.map((source) => ({
      name: name(source),
      source,
      nominal: false,
      target: targets.includes(source),
    })),
  );
  const features = columns.filter(({ target }) => !target);
  const several = lab.fit.setup.value.several_targets && !lab.locksSetting("more_targets");
  const isLastOfItsRole = ({ target }: WantedColumn) =>
    columns.filter((one) => one.target === target).length === 1;
  const flip = (at: number) =>
    setColumns(
      columns.map((one, place) => ({
        ...one,
        target: several ? one.target !== (place === at) : place === at,
      })),
    );
  const add = (nominal: boolean) => {
    let number = features.length + 1;
    while (columns.some((column) => column.name === `x${number}`)) number++;
    const place = columns.findLastIndex(({ target }) => !target) + 1;
    setColumns(columns.toSpliced(place, 0, { name: `x${number}`, source: null, nominal, target: false }));
  };
  return (
    <Dialog title={t("columns.edit")} onClose={onClose}>
      <ol class="column-names">
        {columns.map((column, at) => (
          <li key={at}>
            <input
              type="text"
              aria-label={t("columns.edit.name", { number: at + 1 })}
              maxLength={60}
              value={column.name}
              onInput={(event) =>
                setColumns(columns.with(at, { ...column, name: event.currentTarget.value }))
              }
            />
            <label class="tick">
              <input
                type={several ? "checkbox" : "radio"}
                aria-label={t("columns.edit.target.of", { column: column.name })}
                checked={column.target}
                disabled={lab.locksSetting("target")}
                onChange={() => flip(at)}
              />
              {t("columns.edit.target")}
            </label>
            <IconButton
              icon="erase"
              label={t("columns.edit.remove", { column: column.name })}
              disabled={isLastOfItsRole(column)}
              onClick={() => setColumns(columns.toSpliced(at, 1))}
            />
          </li>
        ))}
      </ol>
      <Message notice={error} />
      <div class="toolbar">
        <Button label={t("columns.edit.add_words")} onClick={() => add(true)} />
        <Button label={t("columns.edit.add_numbers")} onClick={() => add(false)} />
        <Button
          label={t("columns.edit.apply")}
          class="primary"
          disabled={[0, columns.length].includes(features.length)}
          aria-busy={busy}
          onClick={() => run(() => apply(lab, columns).then(onClose))}
        />
      </div>
    </Dialog>
  );
}
