/** One exported text: how it begins, and the buttons that take it away. */

import { useState } from "preact/hooks";
import { familyOf } from "../../families";
import type { Streams } from "../../generated/messages";
import { download } from "../../state/files";
import { type Answer, useCall, useLab, useStream } from "../../state/hooks";
import { Copy } from "../../ui/Copy";
import { Button, Message, Segments, Tick } from "../../ui/widgets";

type Args = Streams["export.text"]["args"];
type Paper = Args["paper"];

const PREVIEW_LENGTH = 20_000;
const PAPERS = [
  ["markdown", "Markdown"],
  ["latex", "LaTeX"],
] as const;
const ENDINGS = { text: "txt", markdown: "md", latex: "tex" };
const FILES: Record<string, string> = {
  model: "model.json",
  script: "experiment.py",
  notebook: "experiment.ipynb",
};

export function Preview({ what }: { what: string }) {
  const lab = useLab();
  const [paper, setPaper] = useState<Paper>("markdown");
  const [whole, setWhole] = useState(false);
  const onPaper = what === "step" || what === "solution";
  const file = onPaper
    ? `${what}.${ENDINGS[paper]}`
    : (FILES[what] ?? familyOf(lab).exportFiles?.[what] ?? `${what}.txt`);
  return (
    <>
      {onPaper && <Formats options={PAPERS} value={paper} onChange={setPaper} />}
      {(what === "script" || what === "notebook") && <WholeTable on={whole} onChange={setWhole} />}
      {/* A new key, so that the last text cannot be taken away as the new one. */}
      <Exported key={`${paper} ${whole}`} what={what} file={file} paper={paper} whole={whole} />
    </>
  );
}

export function Result() {
  const lab = useLab();
  const { t } = lab.words;
  const [paper, setPaper] = useState<Paper | "text">("text");
  if (lab.scene.step !== null)
    return (
      <Message notice={{ key: "export.result.elsewhere", values: {} }} quiet>
        {!lab.hides("timeline") && !lab.locks("timeline") && (
          <Button label={t("result.show")} onClick={() => lab.goTo(null)} />
        )}
      </Message>
    );
  return (
    <>
      <Formats options={[["text", t("export.text")], ...PAPERS]} value={paper} onChange={setPaper} />
      {lab.fit.failure.value ? (
        <Message notice={lab.fit.failure.value} />
      ) : (
        <Reported key={paper} paper={paper} />
      )}
    </>
  );
}

function Reported({ paper }: { paper: Paper | "text" }) {
  const answer = useStream("export.result", { paper, lang: useLab().lang.value });
  return <Offered file={`result.${ENDINGS[paper]}`} answer={answer} prose={paper === "text"} />;
}

interface FormatsProps<Format> {
  options: readonly (readonly [Format, string])[];
  value: Format;
  onChange: (format: Format) => void;
}

function Formats<Format extends string>(props: FormatsProps<Format>) {
  const { t } = useLab().words;
  return (
    <div class="toolbar">
      <Segments label={t("export.paper")} {...props} />
      {props.value === "latex" && <span class="remark">{t("export.xelatex")}</span>}
    </div>
  );
}

function WholeTable({ on, onChange }: { on: boolean; onChange: (on: boolean) => void }) {
  const { t } = useLab().words;
  const names = useCall("export.other_columns", {}).value;
  return names ? (
    <Tick on={on} onChange={onChange}>
      {t("export.whole_table", { names })}
    </Tick>
  ) : null;
}

interface ExportedProps {
  what: string;
  file: string;
  paper: Paper;
  whole: boolean;
}

function Exported({ what, file, paper, whole }: ExportedProps) {
  const answer = useStream("export.text", { what, paper, lang: useLab().lang.value, whole_table: whole });
  return <Offered file={file} answer={answer} />;
}

function Offered({ file, answer, prose }: { file: string; answer: Answer<string | null>; prose?: boolean }) {
  const { t } = useLab().words;
  const { value, error, running } = answer;
  const text = running ? undefined : (value ?? undefined);
  return (
    <>
      <div class="toolbar">
        <Button
          label={t("export.download", { name: file })}
          class="primary"
          disabled={!text}
          onClick={() => download(file, text ?? "")}
        />
        <Copy text={text} />
        {text && text.length > PREVIEW_LENGTH && <span class="remark">{t("export.cut")}</span>}
      </div>
      <Message notice={error} />
      {!error && (
        <textarea
          readOnly
          class={prose ? "prose" : undefined}
          spellcheck={false}
          aria-label={t("export.preview")}
          placeholder={t("export.working")}
          value={text?.slice(0, PREVIEW_LENGTH) ?? ""}
        />
      )}
    </>
  );
}
