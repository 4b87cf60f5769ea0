/** Which worksheets are wanted, and which have been made before: a key printed later must belong to its sheets. */

import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { NotedOrder } from "../../generated/messages";
import { classroomOf } from "../../state/classroom";
import { bytesOf } from "../../state/files";
import { useCall, useLab, useTask } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { recall, remember } from "../../state/storage";
import { FileButton } from "../../ui/FileButton";
import { Button, Message, Select, Tick } from "../../ui/widgets";
import { languageTag } from "../../words";

interface Made {
  order: NotedOrder;
  mark: string;
  time: number;
}

const MOST_VARIANTS = 300;
const DAY = 24 * 60 * 60 * 1000;

const madeBefore = () => recall<Made[]>("worksheets") ?? [];

/** Too long to guess. */
export function newSeed(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => 1000 + (part % 9000)).join("");
}

/** At first, the last one that was printed or saved. */
export function useOrder(): [NotedOrder, (change: Partial<NotedOrder>) => void] {
  const lab = useLab();
  const first = useMemo(
    () => madeBefore()[0]?.order ?? { model: lab.scene.model, seed: newSeed(), variants: "1" },
    [],
  );
  const order = lab.notes.value.worksheet ?? first;
  useLayoutEffect(() => lab.note("worksheet", order), []);
  return [order, (change) => lab.note("worksheet", { ...order, ...change })];
}

export async function keepOrder(lab: Lab, order: NotedOrder): Promise<void> {
  const { mark } = await lab.client.call("worksheet.order", order);
  const others = madeBefore().filter((made) => made.mark !== mark || made.order.variants !== order.variants);
  remember("worksheets", [{ order, mark, time: Date.now() }, ...others]);
}

function useTopics() {
  const topics = useCall("worksheet.topics", {}, "").value ?? [];
  const takesTable = (model: string) => topics.some((topic) => topic.name === model && topic.takes_table);
  const tableOf = (order: NotedOrder) => (takesTable(order.model) && order.table) || null;
  const isSame = (one: NotedOrder, other: NotedOrder) =>
    one.model === other.model && one.seed === other.seed && tableOf(one)?.digest === tableOf(other)?.digest;
  return { topics, takesTable, tableOf, isSame };
}

/** A key prints its seed, and so unlocks every batch that has it. */
export function SeedWarning({ order }: { order: NotedOrder }) {
  const { isSame } = useTopics();
  const made = madeBefore().filter((made) => made.order.seed === order.seed);
  const other = made.find((made) => !isSame(made.order, order));
  const key = other ? "worksheet.seed.shared" : "worksheet.seed.used";
  const cause = other ?? made.find(({ time }) => Date.now() - time > DAY);
  return <Message notice={cause && { key, values: { mark: cause.mark } }} warning />;
}

interface FieldsProps {
  order: NotedOrder;
  change: (change: Partial<NotedOrder>) => void;
}

/** The change that brings a past order back. One that takes no table leaves the choice of a table alone. */
function again({ table = null, ...order }: NotedOrder, takesTable: boolean): Partial<NotedOrder> {
  return takesTable ? { ...order, table } : order;
}

/** Which problems are set, and for whom. Keys and marks `lookBack`, to a batch that has been set. */
export function OrderFields({ order, change, lookBack }: FieldsProps & { lookBack: boolean }) {
  const lab = useLab();
  const { t } = lab.words;
  const id = useId();
  const { topics, takesTable } = useTopics();
  const typed = useRef("");
  /** Each topic has a seed of its own, but one that she has just typed is for whichever she now chooses. */
  const choose = (model: string) => {
    const [{ seeds }, made] = [classroomOf(lab), madeBefore().map(({ order }) => order)];
    if (order.seed === typed.current && !made.some(({ seed }) => seed === order.seed))
      return change({ model });
    seeds.set(order.model, order.seed);
    const past = lookBack ? made.filter((each) => each.model === model) : [];
    const set = past.find(({ seed }) => seed === seeds.get(model)) ?? past[0];
    change(set ? again(set, takesTable(model)) : { model, seed: seeds.get(model) ?? newSeed() });
  };
  const field = (name: "variants" | "seed") => (
    <label>
      {t(`worksheet.${name}`)}
      <input
        type="text"
        inputMode="numeric"
        value={order[name]}
        onInput={({ currentTarget: { value } }) => {
          if (name === "seed") typed.current = value;
          change({ [name]: value });
        }}
      />
    </label>
  );
  return (
    <>
      <label for={id}>
        {t("worksheet.topic")}
        <Select
          id={id}
          label={t("worksheet.topic")}
          options={topics.map(({ name }) => [name, t(`worksheet.topic.${name}`)])}
          value={order.model}
          onChange={choose}
        />
      </label>
      {takesTable(order.model) && <OwnTable order={order} change={change} />}
      {field("variants")}
      {field("seed")}
      <ClassList order={order} change={change} />
    </>
  );
}

/** The order names the table, so that Python can refuse to make its key or its marks from another. */
function OwnTable({ order, change }: FieldsProps) {
  const lab = useLab();
  const onScreen = useCall("worksheet.table_id", {}, lab.fitKey.value).value;
  return (
    <Tick
      on={Boolean(order.table)}
      disabled={!onScreen && !order.table}
      onChange={(on) => change({ table: on ? onScreen : null })}
    >
      {lab.words.t("worksheet.from_table")}
    </Tick>
  );
}

function ClassList({ order, change }: FieldsProps) {
  const lab = useLab();
  const { t } = lab.words;
  const { list } = classroomOf(lab);
  const { error, run } = useTask();
  const read = async (file: File) => {
    const students = await lab.client.call("homework.class_list", { content: await bytesOf(file) });
    list.value = { name: file.name, students };
    if (order.variants === "1") change({ variants: String(Math.min(students.length, MOST_VARIANTS)) });
  };
  return (
    <>
      <div class="handed-over">
        {list.value ? (
          <Button label={t("homework.class.remove")} onClick={() => (list.value = null)} />
        ) : (
          <FileButton
            label={t("homework.class.open")}
            name="class"
            onFile={(file) => run(() => read(file))}
          />
        )}
        <span class="remark">
          {list.value
            ? t("homework.class.is", { count: list.value.students.length, name: list.value.name })
            : t("homework.class.help")}
        </span>
      </div>
      <Message notice={error} />
    </>
  );
}

export function PastOrders({ order: now, change }: FieldsProps) {
  const lab = useLab();
  const { t } = lab.words;
  const { takesTable, tableOf, isSame } = useTopics();
  const made = madeBefore();
  if (made.length === 0) return null;
  return (
    <fieldset class="past-orders">
      <legend>{t("work.orders")}</legend>
      {made.map(({ order, mark, time }) => (
        <button
          key={time}
          type="button"
          aria-pressed={isSame(order, now)}
          onClick={() => change(again(order, takesTable(order.model)))}
        >
          <b>{mark}</b> {t(`worksheet.topic.${order.model}`)} × {order.variants}{" "}
          <span class="remark">
            {tableOf(order) && `${tableOf(order)?.name} · `}
            {new Date(time).toLocaleDateString(languageTag(lab.lang.value), { dateStyle: "medium" })}
          </span>
        </button>
      ))}
    </fieldset>
  );
}
