/** Each column against the target, as many as there is room for, most telling first. */

import { useSignal } from "@preact/signals";
import type { Stage } from "../../figures/marks";
import { useLab, useStream } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { Button, IconButton, Message } from "../../ui/widgets";
import { brief } from "../../words";
import { distributionMarks } from "./distributions";

export function Columns() {
  return <ColumnsOfData key={useLab().dataKey.value} />;
}

function ColumnsOfData() {
  const lab = useLab();
  const { t, name } = lab.words;
  const room = useSignal(1);
  const narrowed = lab.focus?.startsWith("node:");
  // In a lecture, their order would answer the question that is being asked.
  const ranked = !lab.presenting.value || lab.outcome !== null;
  const { value, error } = useStream(
    "columns.distributions",
    { first: (lab.scene.settings.first_column as number) - 1, ranked },
    narrowed ? undefined : lab.dataKey.value,
  );
  if (error) return <Message notice={error} />;
  if (!value) return <p class="empty">{t(lab.fit.fitting.value ? "status.training" : "evaluate.working")}</p>;

  const { first, node, columns } = value;
  const [target, count, rows] = [name(lab.data.target), lab.data.features.length, brief(value.rows)];
  const shown = columns.slice(0, room.value);
  const end = first + shown.length;
  const turnTo = (place: number) => lab.set("first_column", Math.max(place, 0) + 1);
  const draw = (stage: Stage) => {
    const drawn = distributionMarks(stage, lab.data, columns);
    room.value = drawn.room;
    return drawn.marks;
  };
  return (
    <>
      <div class="toolbar columns-tools">
        <p class="columns-caption">
          {node === null
            ? t(ranked ? "columns.all" : "columns.unranked", { rows, target })
            : t("columns.node", { rows, node: node + 1 })}
        </p>
        {node !== null && <Button label={t("columns.widen")} class="chip" onClick={() => lab.choose(null)} />}
        {shown.length < count && (
          <span class="columns-pager">
            <IconButton
              icon="back"
              label={t("columns.earlier")}
              disabled={first === 0}
              onClick={() => turnTo(first - room.value)}
            />
            {t("columns.page", { from: first + 1, to: end, count })}
            <IconButton
              icon="forward"
              label={t("columns.later")}
              disabled={end >= count}
              onClick={() => turnTo(end)}
            />
          </span>
        )}
      </div>
      <Figure
        name="columns"
        description={t("columns.description", { target, names: shown.map((c) => name(c.name)).join(", ") })}
        draw={draw}
        onPick={() => {}}
      />
    </>
  );
}
