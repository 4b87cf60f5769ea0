/** The Worksheets dialog: sheets, their key, or the scene's own solution, previewed and then printed or saved. */

import { type Signal, signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { noticeOf } from "../../engine/client";
import { familyOf } from "../../families";
import { cssVariables, LIGHT } from "../../figures/theme";
import type { Notice } from "../../generated/messages";
import { download } from "../../state/download";
import { useLab, useStream } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { DataPlot } from "../DataPlot";
import { Dialog, Message, Segments, Select } from "../widgets";
import { Paper, printPages } from "./Paper";

const PARTS = ["sheet", "key", "solution"] as const;
const FORMATS = [
  ["markdown", "Markdown", "md"],
  ["latex", "LaTeX", "tex"],
] as const;

interface Order {
  model: string;
  seed: string;
  variants: string;
}

/** Too long to guess, and no part of the scene, which links and printed footers show. */
function newSeed(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => 1000 + (part % 9000)).join("");
}

/** Kept while the page is open, so that a key printed later still belongs to its sheets. */
const orders = new WeakMap<Lab, Signal<Order>>();

function orderOf(lab: Lab): Signal<Order> {
  const order = orders.get(lab) ?? signal({ model: lab.scene.model, seed: newSeed(), variants: "1" });
  orders.set(lab, order);
  return order;
}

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
  const chooser = (
    <Segments
      label={t("worksheet.part")}
      options={PARTS.map((name) => [name, t(`worksheet.part.${name}`)])}
      value={part.value}
      onChange={(name) => {
        part.value = name;
        // The solution's figures are of the finished model or, for a network, of its starting weights.
        if (name === "solution") lab.goTo(lab.fit.setup.value.family === "neural" ? 0 : null);
      }}
    />
  );
  return (
    <Dialog title={t("action.worksheet")} wide>
      {chooser}
      {part.value === "solution" ? <Solution /> : <Sheets part={part.value} />}
    </Dialog>
  );
}

function Sheets({ part }: { part: "sheet" | "key" }) {
  const lab = useLab();
  const { t } = lab.words;
  const id = useId();
  const order = orderOf(lab);
  const { model, variants } = order.value;
  const args = { ...order.value, part, lang: lab.lang.value };
  const { value, error, running } = useStream("worksheet.pages", { ...args, variants: "1" }, "");
  const change = (fields: Partial<Order>) => (order.value = { ...order.value, ...fields });
  const field = (name: "variants" | "seed") => (
    <label>
      {t(`worksheet.${name}`)}
      <input
        type="text"
        inputMode="numeric"
        value={order.value[name]}
        onInput={(event) => change({ [name]: event.currentTarget.value })}
      />
    </label>
  );
  const print = async () => {
    const pages = await lastOf(lab.client.stream("worksheet.pages", args));
    await printPages(
      lab,
      pages.map((documents, index) => <Paper key={index} documents={documents} />),
    );
  };
  return (
    <Layout
      error={error}
      preview={value?.[0] && !running && <Paper documents={value[0]} />}
      name={`${model}-${part === "key" ? "key" : "worksheet"}`}
      text={(paper) => lastOf(lab.client.stream("worksheet.text", { ...args, paper }))}
      print={print}
    >
      <p>{t("worksheet.about")}</p>
      <label for={id}>
        {t("worksheet.topic")}
        <Select
          id={id}
          label={t("worksheet.topic")}
          options={Object.keys(lab.fit.setup.value.models).map((name) => [
            name,
            t(`worksheet.topic.${name}`),
          ])}
          value={model}
          onChange={(model) => change({ model })}
        />
      </label>
      {field("variants")}
      {field("seed")}
      <p class="remark">{t("worksheet.seed.help")}</p>
      <div class="toolbar">
        <button type="button" onClick={() => change({ seed: newSeed() })}>
          {t("worksheet.new_seed")}
        </button>
        {variants !== "1" && <span class="remark">{t("worksheet.first_only")}</span>}
      </div>
    </Layout>
  );
}

function Solution() {
  const lab = useLab();
  const lang = lab.lang.value;
  const { value, error, running } = useStream("worksheet.solution", { lang }, lab.fitKey.value);
  const paper = value && !running && !lab.fit.busy.value && (
    <Paper documents={value}>
      <Figures />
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

function Figures() {
  const lab = useLab();
  const Model = familyOf(lab).modelTabs[0]?.View;
  const { plot } = lab.data;
  return (
    <>
      {[
        Model && lab.frame && <Model key="model" picture={lab.frame.picture as never} />,
        plot && <DataPlot key="data" plot={plot} />,
      ].map(
        (figure, index) =>
          figure && (
            <div key={index} class="paper-figure">
              {figure}
            </div>
          ),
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
  const lab = useLab();
  const { t } = lab.words;
  const busy = useSignal(false);
  const failure = useSignal<Notice | null>(null);
  const doing = (work: () => Promise<void>) => () => {
    busy.value = true;
    failure.value = null;
    void lab
      .during(work())
      .catch((thrown) => (failure.value = noticeOf(thrown)))
      .finally(() => (busy.value = false));
  };
  const disabled = busy.value || Boolean(error);
  return (
    <div class="worksheets">
      <div class="worksheet-choices">
        {children}
        <Message notice={error ?? failure.value} />
        <div class="toolbar">
          <button type="button" class="primary" disabled={disabled || !preview} onClick={doing(print)}>
            {t("worksheet.print")}
          </button>
          {FORMATS.map(([paper, label, extension]) => (
            <button
              key={paper}
              type="button"
              disabled={disabled}
              title={t("export.download", { name: `${name}.${extension}` })}
              onClick={doing(async () => download(`${name}.${extension}`, await text(paper)))}
            >
              {label}
            </button>
          ))}
        </div>
        <p class="remark" role="status">
          {busy.value && t("worksheet.working")}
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
