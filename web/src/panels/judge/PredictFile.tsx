/** Predictions for the rows of a second file, with a preview and the download. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { noticeOf } from "../../engine/client";
import type { FileAnswers, FileProgress, Notice } from "../../generated/messages";
import { download } from "../../state/download";
import { useLab } from "../../state/hooks";
import { bytesOf } from "../../state/upload";
import { scoreText } from "../../state/words";
import { Dialog, Message, Select } from "../widgets";
import { Work } from "./parts";

export function FileDialog({ file, onClose }: { file: File; onClose: () => void }) {
  const lab = useLab();
  const { t } = lab.words;
  const sheet = useSignal<string | null>(null);
  const state = useSignal<FileProgress | null>(null);
  const error = useSignal<Notice | null>(null);
  useEffect(() => {
    let wanted = true;
    const follow = async () => {
      const args = {
        content: await bytesOf(file),
        lang: lab.lang.peek(),
        sheet: sheet.peek(),
      };
      for await (const next of lab.client.stream("judge_predict.file", args)) {
        if (!wanted) return;
        state.value = next;
      }
    };
    error.value = null;
    follow().catch((thrown) => {
      if (wanted) error.value = noticeOf(thrown);
    });
    return () => {
      wanted = false;
    };
  }, [file, sheet.value]);

  const { sheets = [], result, progress = 0 } = state.value ?? {};
  const failure = error.value ?? state.value?.failure;
  return (
    <Dialog title={t("judge.predict.file_title", { name: file.name })} onClose={onClose}>
      {sheets.length > 1 && (
        <div class="toolbar">
          {t("judge.predict.sheet")}
          <Select
            label={t("judge.predict.sheet")}
            options={sheets.map((name) => [name, name])}
            value={sheet.value ?? state.value?.sheet ?? ""}
            onChange={(name) => (sheet.value = name)}
          />
        </div>
      )}
      {failure ? (
        <Message notice={failure} />
      ) : result ? (
        <Answers answers={result} fileName={file.name} />
      ) : (
        <Work share={progress} stopped={false} onStop={onClose} />
      )}
    </Dialog>
  );
}

function Answers({ answers, fileName }: { answers: FileAnswers; fileName: string }) {
  const { words, data } = useLab();
  const { t } = words;
  const { rows, header, added, preview, score, notices, csv } = answers;
  const saveAs = `${fileName.replace(/\.[^.]*$/, "")}-predictions.csv`;
  return (
    <>
      <div class="toolbar judge-tools">
        <p class="judge-split">
          {t("judge.predict.rows", { count: rows })}{" "}
          {score !== null &&
            t("judge.predict.score", { name: t(`score.${data.task}`), score: scoreText(score, data.task) })}
        </p>
        <button
          type="button"
          class="primary"
          onClick={() => download(saveAs, csv.slice(), "text/csv;charset=utf-8")}
        >
          {t("judge.predict.download")}
        </button>
      </div>
      {notices.map((notice) => (
        <Message key={JSON.stringify(notice)} notice={notice} quiet>
          {notice.key.startsWith("judge.caution") && t("judge.caution.rows", notice.values)}
        </Message>
      ))}
      {rows > preview.length && <p class="remark">{t("judge.predict.first", { count: preview.length })}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <div class="judge-preview" tabIndex={0}>
        <table class="judge-table">
          <thead>
            <tr>
              {header.map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={header[column]} class={column < added ? "added" : ""}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
