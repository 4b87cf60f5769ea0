/** The Worksheets dialog: sheets, their key or the scene's own solution, to print or save; and marking. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { familyOf } from "../../families";
import { cssVariables, LIGHT } from "../../figures/theme";
import type { Frame, Notice } from "../../generated/messages";
import { classroomOf, WORKSHEET_PARTS } from "../../state/classroom";
import { bytesOf, download } from "../../state/files";
import { useCall, useLab, useStream, useTask } from "../../state/hooks";
import { Button, Dialog, Message, Segments, Tick } from "../../ui/widgets";
import { DataPlot } from "../DataPlot";
import { Marking } from "./Marking";
import { keepOrder, newSeed, OrderFields, PastOrders, SeedWarning, useOrder } from "./orders";
import { Paper, printPages, printSheets } from "./Paper";
import { lastOf } from "./streams";

const FORMATS = [
  ["markdown", "Markdown", "md"],
  ["latex", "LaTeX", "tex"],
] as const;
type Format = (typeof FORMATS)[number][0];

/** While the dialog is open, a file that is dropped anywhere on it holds a class's answers. */
function useDropped(take: (file: File) => void): void {
  const { host } = useLab();
  useLayoutEffect(() => {
    const listening = new AbortController();
    const act = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop" && event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
    };
    for (const name of ["dragover", "drop"] as const)
      host.addEventListener(name, act, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}

export function WorksheetDialog() {
  const lab = useLab();
  const { t } = lab.words;
  const classroom = classroomOf(lab);
  const { part } = classroom;
  const { error, run } = useTask();
  const take = (file: File) =>
    run(async () => classroom.take({ name: file.name, content: await bytesOf(file) }));
  useDropped(take);
  useLayoutEffect(() => lab.player.pause(), []);
  return (
    <Dialog title={t("action.worksheet")} wide>
      <Segments
        label={t("worksheet.part")}
        options={WORKSHEET_PARTS.map((name) => [name, t(`worksheet.part.${name}`)])}
        value={part.value}
        onChange={(name) => (part.value = name)}
      />
      <Message notice={error} />
      {part.value === "solution" ? (
        <Solution />
      ) : part.value === "mark" ? (
        <Marking onFile={take} />
      ) : (
        <Sheets tab={part.value} />
      )}
    </Dialog>
  );
}

function Sheets({ tab }: { tab: "sheet" | "key" }) {
  const lab = useLab();
  const { t } = lab.words;
  const [order, change] = useOrder();
  const { model, variants } = order;
  const [brief, setBrief] = useState(false);
  const part = tab === "key" && brief ? ("answers" as const) : tab;
  const students = classroomOf(lab).list.value?.students ?? [];
  const args = { ...order, part, students, lang: lab.lang.value };
  const { value, error, running } = useStream(
    "worksheet.pages",
    { ...args, variants: "1", students: students.slice(0, 1) },
    "",
  );
  const batch = useCall("worksheet.order", order, "");
  const name = `${model}-${part === "sheet" ? "worksheet" : part}`;
  const text = (paper: Format | "csv" | "moodle") =>
    keepOrder(lab, order).then(() => lastOf(lab.client.stream("worksheet.text", { ...args, paper })));
  const [saved, setSaved] = useState<{ from: string; warning: Notice | null }>();
  const quiz = async () => {
    const xml = await text("moodle");
    const size = new Blob([xml]).size;
    const warning = await lab.client.call("worksheet.upload_warning", { size, variants, students });
    setSaved({ from: JSON.stringify(args), warning });
    return xml;
  };
  const print = async () => {
    const pages = await lastOf(lab.client.stream("worksheet.pages", args));
    await keepOrder(lab, order);
    await printSheets(lab, pages);
  };
  return (
    <Layout
      error={error ?? batch.error}
      warning={(saved?.from === JSON.stringify(args) && saved.warning) || undefined}
      preview={value?.[0] && !running && <Paper documents={value[0]} />}
      name={name}
      text={text}
      print={print}
      others={[
        {
          label: t(`homework.table.${tab}`),
          name: `${name}.csv`,
          type: "text/csv;charset=utf-8",
          text: () => text("csv"),
        },
        {
          label: "Moodle XML",
          name: `${model}-moodle.xml`,
          type: "application/xml",
          text: quiz,
        },
      ]}
    >
      <p>{t("worksheet.about")}</p>
      <OrderFields order={order} change={change} lookBack={tab === "key"} />
      <p class="remark">{t("worksheet.seed.help")}</p>
      {tab === "sheet" ? (
        <SeedWarning order={order} />
      ) : (
        <Tick on={brief} onChange={setBrief}>
          {t("worksheet.brief")}
        </Tick>
      )}
      <div class="toolbar">
        <Button label={t("worksheet.new_seed")} onClick={() => change({ seed: newSeed() })} />
        {variants !== "1" && <span class="remark">{t("worksheet.first_only")}</span>}
      </div>
      <PastOrders order={order} change={change} />
    </Layout>
  );
}

function Solution() {
  const lab = useLab();
  const lang = lab.lang.value;
  const { value, error, running } = useStream("worksheet.solution", { lang }, lab.fitKey.value);
  const step = lab.fit.setup.value.printed_step;
  const frame = useCall("scene.frame_at", { step }, lab.fitKey.value).value;
  const paper = value && frame && !running && !lab.fit.busy.value && (
    <Paper documents={value}>
      <Figures frame={frame} />
    </Paper>
  );
  return (
    <Layout
      error={error}
      preview={paper}
      name="solution"
      text={(paper) => lastOf(lab.client.stream("export.text", { what: "solution", paper, lang }))}
      print={() => printPages(lab, paper)}
    >
      <p>{lab.words.t("worksheet.solution.help")}</p>
    </Layout>
  );
}

function Figures({ frame }: { frame: Frame }) {
  const lab = useLab();
  const Model = familyOf(lab).modelTabs[0]?.View;
  const { plot } = lab.data;
  return (
    <>
      {Model && (
        <div class="paper-figure">
          <Model picture={frame.picture as never} />
        </div>
      )}
      {plot && (
        <div class="paper-figure">
          <DataPlot plot={plot} frame={frame} />
        </div>
      )}
    </>
  );
}

interface LayoutProps {
  error?: Notice;
  /** About the file that was last saved. */
  warning?: Notice;
  preview: ComponentChildren;
  /** Of the files, without an extension. */
  name: string;
  text: (paper: Format) => Promise<string>;
  print: () => Promise<void>;
  /** Files that are not for paper. */
  others?: { label: string; name: string; type: string; text: () => Promise<string> }[];
  children: ComponentChildren;
}

function Layout({ error, warning, preview, name, text, print, others = [], children }: LayoutProps) {
  const { t } = useLab().words;
  const { busy, error: failure, run } = useTask();
  const disabled = busy || Boolean(error);
  return (
    <div class="worksheets">
      <div class="worksheet-choices">
        {children}
        <Message notice={error ?? failure} />
        <div class="toolbar">
          <Button
            label={t("worksheet.print")}
            class="primary"
            disabled={disabled || !preview}
            onClick={() => run(print)}
          />
          {FORMATS.map(([paper, label, extension]) => (
            <Button
              key={paper}
              label={label}
              disabled={disabled}
              title={t("export.download", { name: `${name}.${extension}` })}
              onClick={() => run(async () => download(`${name}.${extension}`, await text(paper)))}
            />
          ))}
          {others.map((file) => (
            <Button
              key={file.name}
              label={file.label}
              disabled={disabled}
              title={t("export.download", { name: file.name })}
              onClick={() => run(async () => download(file.name, await file.text(), file.type))}
            />
          ))}
        </div>
        <Message notice={warning} warning />
        <p class="remark" role="status">
          {busy && t("worksheet.working")}
        </p>
      </div>
      <section
        class="worksheet-preview"
        style={cssVariables(LIGHT)}
        aria-label={t("worksheet.preview")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        tabIndex={0}
      >
        {preview || (!error && <p class="empty">{t("worksheet.working")}</p>)}
      </section>
    </div>
  );
}
