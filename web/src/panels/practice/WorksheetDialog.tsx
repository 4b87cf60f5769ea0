/** The Worksheets dialog: sheets, their key, or the scene's own solution, previewed and then printed or saved. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { familyOf } from "../../families";
import { cssVariables, LIGHT } from "../../figures/theme";
import type { Frame, Notice } from "../../generated/messages";
import { download } from "../../state/files";
import { useCall, useLab, useStream, useTask } from "../../state/hooks";
import { Button, Dialog, Message, Segments, Select } from "../../ui/widgets";
import { DataPlot } from "../DataPlot";
import { keepOrder, newSeed, PastOrders, useOrder } from "./orders";
import { Paper, printPages } from "./Paper";

const PARTS = ["sheet", "key", "solution"] as const;
const FORMATS = [
  ["markdown", "Markdown", "md"],
  ["latex", "LaTeX", "tex"],
] as const;

async function lastOf<Value>(stream: AsyncIterable<Value | null>): Promise<Value> {
  let last: Value | null = null;
  for await (const value of stream) last = value;
  return last as Value;
}

export function WorksheetDialog() {
  const lab = useLab();
  const { t } = lab.words;
  const part = useSignal<(typeof PARTS)[number]>("sheet");
  useLayoutEffect(() => lab.player.pause(), []);
  return (
    <Dialog title={t("action.worksheet")} wide>
      <Segments
        label={t("worksheet.part")}
        options={PARTS.map((name) => [name, t(`worksheet.part.${name}`)])}
        value={part.value}
        onChange={(name) => (part.value = name)}
      />
      {part.value === "solution" ? <Solution /> : <Sheets part={part.value} />}
    </Dialog>
  );
}

function Sheets({ part }: { part: "sheet" | "key" }) {
  const lab = useLab();
  const { t } = lab.words;
  const id = useId();
  const [order, change] = useOrder();
  const { model, variants } = order;
  const args = { ...order, part, lang: lab.lang.value };
  const { value, error, running } = useStream("worksheet.pages", { ...args, variants: "1" }, "");
  const batch = useCall("worksheet.order", order, "");
  const topics = useCall("worksheet.topics", {}, "").value ?? [];
  const field = (name: "variants" | "seed") => (
    <label>
      {t(`worksheet.${name}`)}
      <input
        type="text"
        inputMode="numeric"
        value={order[name]}
        onInput={(event) => change({ [name]: event.currentTarget.value })}
      />
    </label>
  );
  const print = async () => {
    const pages = await lastOf(lab.client.stream("worksheet.pages", args));
    await keepOrder(lab, order);
    await printPages(
      lab,
      pages.map((documents, index) => <Paper key={index} documents={documents} />),
    );
  };
  return (
    <Layout
      error={error ?? batch.error}
      preview={value?.[0] && !running && <Paper documents={value[0]} />}
      name={`${model}-${part === "key" ? "key" : "worksheet"}`}
      text={(paper) =>
        keepOrder(lab, order).then(() => lastOf(lab.client.stream("worksheet.text", { ...args, paper })))
      }
      print={print}
    >
      <p>{t("worksheet.about")}</p>
      <label for={id}>
        {t("worksheet.topic")}
        <Select
          id={id}
          label={t("worksheet.topic")}
          options={topics.map(({ name }) => [name, t(`worksheet.topic.${name}`)])}
          value={model}
          onChange={(model) => change({ model })}
        />
      </label>
      {field("variants")}
      {field("seed")}
      <p class="remark">{t("worksheet.seed.help")}</p>
      <div class="toolbar">
        <Button label={t("worksheet.new_seed")} onClick={() => change({ seed: newSeed() })} />
        {variants !== "1" && <span class="remark">{t("worksheet.first_only")}</span>}
      </div>
      <PastOrders mark={batch.value?.mark} onChoose={change} />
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
  preview: ComponentChildren;
  /** Of the files, without an extension. */
  name: string;
  text: (paper: (typeof FORMATS)[number][0]) => Promise<string>;
  print: () => Promise<void>;
  children: ComponentChildren;
}

function Layout({ error, preview, name, text, print, children }: LayoutProps) {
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
        </div>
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
