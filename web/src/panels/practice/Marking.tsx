/** Marking a class: her file of answers goes in; a gradebook, feedback sheets and a chart come out. */

import { range } from "d3-array";
import { useEffect, useState } from "preact/hooks";
import { noticeOf } from "../../engine/client";
import type { Marking as Asked, MarkedClass, MarkingProgress, Notice } from "../../generated/messages";
import { classroomOf } from "../../state/classroom";
import { download } from "../../state/files";
import { useLab, useTask } from "../../state/hooks";
import { FileButton } from "../../ui/FileButton";
import { Button, Message } from "../../ui/widgets";
import { openerOf } from "../data/opener";
import { Marks } from "./Marks";
import { OrderFields, PastOrders, useOrder } from "./orders";
import { printSheets } from "./Paper";
import { lastOf } from "./streams";

/** Setting more sheets than this at once would hold up the page. */
const PRINTED_AT_ONCE = 150;

/** Marks again whenever the file or the question changes. The marks are null unless they answer it. */
function useMarks(marking: Asked) {
  const lab = useLab();
  const { answers, marks } = classroomOf(lab);
  const [state, setState] = useState<{ done?: number; error?: Notice }>({});
  const [asked, content] = [JSON.stringify(marking), answers.value?.content];
  useEffect(() => {
    let wanted = true;
    const follow = async (content: Uint8Array) => {
      for await (const { done, marked } of lab.client.stream("homework.mark", { content, marking })) {
        if (!wanted) return;
        if (marked) marks.value = { asked, marked };
        setState({ done });
      }
    };
    const isNew = content && marks.peek()?.asked !== asked;
    setState(isNew ? { done: 0 } : {});
    if (isNew) lab.during(follow(content).catch((error) => wanted && setState({ error: noticeOf(error) })));
    return () => {
      wanted = false;
    };
  }, [asked, content]);
  return { ...state, marked: marks.value?.asked === asked ? marks.value.marked : null };
}

export function Marking({ onFile }: { onFile: (file: File) => void }) {
  const lab = useLab();
  const { t } = lab.words;
  const classroom = classroomOf(lab);
  const [order, change] = useOrder();
  const [answers, students] = [classroom.answers.value, classroom.list.value?.students ?? []];
  const marking: Asked = {
    ...order,
    // On another computer she may have typed only the seed.
    variants: order.variants === "1" && students.length === 0 ? "" : order.variants,
    students,
    corrections: classroom.corrections.value,
    lang: lab.lang.value,
    notation: String(lab.scene.settings.notation),
  };
  const { marked, done, error } = useMarks(marking);
  // While she mends one answer after another, the list stays where it is, dimmed.
  const shown = marked ?? (error ? null : classroom.marks.value?.marked);
  const asTable = () => {
    if (answers) void openerOf(lab).openAsTable(answers.name, answers.content);
    classroom.take(null);
    lab.dialog.value = null;
  };
  return (
    <div class="worksheets">
      <div class="worksheet-choices">
        <p>{t("homework.about")}</p>
        <OrderFields order={order} change={change} lookBack />
        <div class="handed-over">
          <FileButton label={t("homework.open")} name="answers" onFile={onFile} />
          <span class="remark">{answers?.name}</span>
        </div>
        <Progress done={done} label="homework.marking" />
        <Message notice={error}>
          {error?.key === "error.answers_no_questions" && (
            <Button label={t("homework.as_table")} onClick={asTable} />
          )}
        </Message>
        {answers && shown && (
          <Products content={answers.content} marking={marking} marked={shown} stale={!marked} />
        )}
        <PastOrders order={order} change={change} />
      </div>
      {answers && shown ? (
        <Marks content={answers.content} marking={marking} marked={shown} stale={!marked} />
      ) : (
        <div class="marks awaited">
          <p>{t(answers && !error ? "worksheet.working" : "homework.drop")}</p>
          <p class="remark">{t("homework.private")}</p>
        </div>
      )}
    </div>
  );
}

function Progress({ done, label }: { done?: number; label: string }) {
  const { t } = useLab().words;
  if (done === undefined) return null;
  return (
    <label>
      {t(label)} <progress value={done} />
    </label>
  );
}

export interface MarksProps {
  content: Uint8Array;
  marking: Asked;
  marked: MarkedClass;
  /** Newer marks are on their way. */
  stale: boolean;
}

function Products({ content, marking, marked, stale }: MarksProps) {
  const lab = useLab();
  const { t } = lab.words;
  const { busy, error, run } = useTask();
  const [done, setDone] = useState(0);
  const lines = marked.students.filter(({ score }) => score !== null).map(({ line }) => line);
  const starts = range(0, lines.length, PRINTED_AT_ONCE);
  const outcome = (stream: AsyncIterable<MarkingProgress>) => lastOf(stream, ({ done = 0 }) => setDone(done));
  const print = async (lines: number[]) => {
    const { sheets = [] } = await outcome(lab.client.stream("homework.sheets", { content, marking, lines }));
    await printSheets(lab, sheets);
  };
  const save = () => {
    download(`${marking.model}-gradebook.csv`, marked.csv, "text/csv;charset=utf-8");
    classroomOf(lab).noteSaved(marking, marked.rows);
  };
  const pack = async () => {
    const { archive } = await outcome(lab.client.stream("homework.archive", { content, marking }));
    download(`${marking.model}-feedback.zip`, archive as BlobPart, "application/zip");
  };
  return (
    <fieldset class="products" disabled={stale || busy} aria-label={t("homework.products")}>
      <div class="toolbar">
        <Button label={t("homework.gradebook")} class="primary" onClick={save} />
        <Button
          label={t("homework.save_chart")}
          onClick={() => download(`${marking.model}-chart.svg`, marked.svg, "image/svg+xml")}
        />
      </div>
      <div class="toolbar">
        {starts.map((start) => {
          const some = lines.slice(start, start + PRINTED_AT_ONCE);
          const span = starts.length > 1 ? ` ${start + 1}–${start + some.length}` : "";
          return (
            <Button key={start} label={t("homework.print") + span} onClick={() => run(() => print(some))} />
          );
        })}
        {lines.length > 0 && <Button label={t("homework.zip")} onClick={() => run(pack)} />}
      </div>
      <Progress done={busy ? done : undefined} label="homework.writing" />
      <Message notice={error} />
    </fieldset>
  );
}
