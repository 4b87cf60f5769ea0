/** My work: the tables and the last scenes that this browser holds, to reopen or delete. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { openWork } from "../../state/scene-file";
import {
  deleteScene,
  deleteTable,
  keptTable,
  keptTableIds,
  lastScenes,
  type StoredWork,
  storageChanges,
  usesTable,
} from "../../state/storage";
import { fileOf, turnToTable } from "../../state/tables";
import { addStyles } from "../../styles";
import { Button, Dialog, IconButton } from "../../ui/widgets";
import { languageTag } from "../../words";
import { shapeText } from "../data/TableView";
import { differences } from "./differences";
import { StoredHere } from "./StoredHere";
import styles from "./work.css";

export { StoredHere };

addStyles(styles);

const BIN = { d: "M4 6h12M8 6V4h4v2M5.5 6l.7 10h7.6l.7-10M8.5 9v4.5M11.5 9v4.5" };

async function reopen(lab: Lab, stored: StoredWork | undefined, table = stored?.kept): Promise<void> {
  lab.dialog.value = null;
  const packed = stored?.kept && (await keptTable(stored.kept));
  if (stored && (packed || !stored.kept)) openWork(lab, { ...stored.work, ...(packed && { table: packed }) });
  if (table && !(packed && table === stored?.kept)) await turnToTable(lab, table);
}

/** The lab lets go of it first, or it would store it again. */
async function discard(lab: Lab, id: string): Promise<void> {
  if (lab.source.peek() === id) await lab.change({ data: "moons" });
  if (lab.tables.has(id) || lab.fit.accepted.peek().aside?.elsewhere?.[id]) {
    await lab.change({ forget: id });
    lab.forgetPast();
  }
  await deleteTable(id);
}

const listed = (parts: unknown[]) => parts.filter(Boolean).join(" · ");

/** In words, by the table's id, as each becomes known. Tables of one name may differ in nothing else. */
function useSizes(ids: string[]): Record<string, string> {
  const lab = useLab();
  const sizes = useSignal<Record<string, string>>({});
  const measure = async (id: string) => {
    const table = await keptTable(id);
    if (!table) return;
    const [rows, columns] = await lab.client.call("data.size", { table });
    sizes.value = {
      ...sizes.peek(),
      [id]: shapeText(lab.words, rows, columns),
    };
  };
  useEffect(() => {
    // A damaged table is still listed, so that it can be deleted.
    for (const id of ids) if (!sizes.peek()[id]) measure(id).catch(() => {});
  }, [ids.toSorted().join()]);
  return sizes.value;
}

export function WorkDialog() {
  const lab = useLab();
  const { t } = lab.words;
  const found = useSignal<{ tables: string[]; scenes: StoredWork[] } | null>(null);
  const look = async () => {
    const [tables = [], scenes] = await Promise.all([keptTableIds(), lastScenes()]);
    found.value = { tables, scenes };
  };
  useEffect(() => void look(), [storageChanges.value]);
  const { tables = [], scenes = [] } = found.value ?? {};
  const sizes = useSizes(tables);
  const latest = (id: string) => scenes.find(usesTable(id));
  const when = (time = 0) =>
    time
      ? new Date(time).toLocaleString(languageTag(lab.lang.value), {
          dateStyle: "medium",
          timeStyle: "short",
        })
      : "";
  const tableName = (id: string) => {
    const stored = latest(id);
    return (stored && (stored.kept === id ? stored.work.file : fileOf(stored.work, id))) ?? t("data.own");
  };
  const sceneName = ({ work, kept }: StoredWork) =>
    `${lab.words.word("model", work.model)} · ${kept ? (work.file ?? t("data.own")) : t(`dataset.${work.data}`)}`;
  const about = (stored: StoredWork) => {
    const { work, kept, time } = stored;
    const { edits = [], options, model = "" } = work;
    const namesakes = scenes.filter((other) => sceneName(other) === sceneName(stored));
    const works = namesakes.map((other) => other.work);
    return listed([
      when(time),
      namesakes.length > 1 && namesakes[0] === stored && t("work.newest"),
      kept && namesakes.some((other) => other.kept !== kept) && sizes[kept],
      options?.lesson && t("work.in_lesson"),
      edits.length > 0 && t("data.edited", { count: edits.length }),
      ...differences(lab.words, work, works, lab.fit.setup.value.models[model] ?? ""),
    ]);
  };
  return (
    <Dialog title={t("action.work")}>
      <div class="my-work">
        {found.value && tables.length + scenes.length === 0 && <p class="empty">{t("work.none")}</p>}
        {tables.length > 0 && <h3>{t("work.tables")}</h3>}
        <ul data-stored="tables">
          {tables
            .sort((a, b) => (latest(b)?.time ?? 0) - (latest(a)?.time ?? 0))
            .map((id) => (
              <Item
                key={id}
                name={tableName(id)}
                remark={listed([sizes[id], when(latest(id)?.time)])}
                onOpen={() => reopen(lab, latest(id), id)}
                onDelete={() => discard(lab, id)}
              />
            ))}
        </ul>
        {scenes.length > 0 && <h3>{t("work.scenes")}</h3>}
        <ul data-stored="scenes">
          {scenes.map((stored) => (
            <Item
              key={stored.name}
              name={sceneName(stored)}
              remark={about(stored)}
              onOpen={() => reopen(lab, stored)}
              onDelete={() => deleteScene(stored.name)}
            />
          ))}
        </ul>
        <StoredHere />
      </div>
    </Dialog>
  );
}

interface ItemProps {
  name: string;
  remark: string;
  onOpen: () => Promise<void>;
  onDelete: () => Promise<void>;
}

function Item({ name, remark, onOpen, onDelete }: ItemProps) {
  const lab = useLab();
  const { t } = lab.words;
  const asking = useSignal(false);
  return (
    <li>
      <button type="button" disabled={lab.locks("data")} onClick={() => lab.during(onOpen())}>
        <b>{name}</b>
        <span class="remark">{remark}</span>
      </button>
      {asking.value && (
        <Button label={t("work.delete.confirm")} class="danger" onClick={() => lab.during(onDelete())} />
      )}
      <IconButton
        icon={asking.value ? "close" : BIN}
        label={asking.value ? t("share.stored.cancel") : t("work.delete", { name })}
        onClick={() => (asking.value = !asking.value)}
      />
    </li>
  );
}
