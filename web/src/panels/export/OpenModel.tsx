/** Opens a model file and predicts with it. The lab's own scene is left as it is. */

import { useRef, useState } from "preact/hooks";
import { noticeOf } from "../../engine/client";
import type { FilePredictions, ModelFacts, Notice } from "../../generated/messages";
import { download } from "../../state/download";
import { useLab } from "../../state/hooks";
import { bytesOf } from "../../state/upload";
import { Message } from "../widgets";

interface Opened {
  name: string;
  text: string;
  facts: ModelFacts;
}

export function OpenModel() {
  const lab = useLab();
  const { t } = lab.words;
  const [model, setModel] = useState<Opened>();
  const [result, setResult] = useState<FilePredictions>();
  const [error, setError] = useState<Notice>();
  const [busy, setBusy] = useState(false);

  const attempt = async (work: Promise<void>) => {
    setBusy(true);
    setError(await lab.during(work).then(() => undefined, noticeOf));
    setBusy(false);
  };
  const open = async (file: File) => {
    const text = new TextDecoder().decode(await bytesOf(file));
    setModel({
      name: file.name,
      text,
      facts: await lab.client.call("export.describe_model", { model_file: text }),
    });
    setResult(undefined);
  };
  const predict = async ({ text }: Opened, file?: File) => {
    setResult(undefined); // another file's predictions must not pass for this one's
    const rows = file && (await bytesOf(file));
    setResult(await lab.client.call("export.predict", { model_file: text, lang: lab.lang.value, rows }));
  };

  return (
    <>
      <p>{t("export.open.help")}</p>
      <div class="toolbar">
        <FileButton name="model" disabled={busy} onFile={(file) => attempt(open(file))} />
        {model && (
          <>
            <FileButton name="rows" disabled={busy} onFile={(file) => attempt(predict(model, file))} />
            <button type="button" disabled={busy} onClick={() => attempt(predict(model))}>
              {t("export.open.screen")}
            </button>
          </>
        )}
        <span class="remark" role="status">
          {busy && t("export.working")}
        </span>
      </div>
      <Message notice={error} />
      {model && <Facts {...model} />}
      {result && <Predictions {...result} />}
    </>
  );
}

function FileButton(props: { name: string; disabled: boolean; onFile: (file: File) => void }) {
  const { t } = useLab().words;
  const input = useRef<HTMLInputElement>(null);
  const chosen = (field: HTMLInputElement) => {
    const file = field.files?.[0];
    if (file) props.onFile(file);
    field.value = ""; // so that the same file can be chosen again
  };
  return (
    <>
      <button type="button" disabled={props.disabled} onClick={() => input.current?.click()}>
        {t(`export.open.${props.name}`)}
      </button>
      <input
        ref={input}
        type="file"
        name={props.name}
        hidden
        onChange={(event) => chosen(event.currentTarget)}
      />
    </>
  );
}

function Facts({ name, facts }: Opened) {
  const { t } = useLab().words;
  const classes = facts.classes.length ? ` (${facts.classes.join(", ")})` : "";
  return (
    <dl>
      <dt>{t("export.model")}</dt>
      <dd>
        {name} · {facts.estimator}
      </dd>
      <dt>{t("export.open.target")}</dt>
      <dd>{facts.targets.join(", ") + classes}</dd>
      <dt>{t("export.open.features")}</dt>
      <dd>{facts.features.join(", ")}</dd>
    </dl>
  );
}

function Predictions({ header, added, preview, rows, csv, notices }: FilePredictions) {
  const { t } = useLab().words;
  const name = "predictions.csv";
  return (
    <>
      {notices.map((notice, index) => (
        <Message key={index} notice={notice} quiet />
      ))}
      <div class="toolbar">
        <button type="button" class="primary" onClick={() => download(name, csv, "text/csv;charset=utf-8")}>
          {t("export.download", { name })}
        </button>
        <span class="remark">{t("export.open.count", { shown: preview.length, rows })}</span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="export-rows" tabIndex={0} aria-label={t("export.preview")}>
        <table>
          <thead>
            <tr>
              {header.map((text) => (
                <th key={text}>{text}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.map((cells, row) => (
              <tr key={row}>
                {cells.map((text, column) => (
                  <td key={column} class={column < added ? "predicted" : ""}>
                    {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}
