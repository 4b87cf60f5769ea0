/** Predictions for the rows of a second file, with a preview and the download. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { noticeOf } from "../../engine/client";
import type { FileAnswers, FileProgress, Notice, ReadOptions } from "../../generated/messages";
import { bytesOf, download } from "../../state/files";
import { useLab } from "../../state/hooks";
import { Button, Message } from "../../ui/widgets";
import { scoreText } from "../../words";
import { FileOptions } from "../data/FileOptions";
import { Work } from "./parts";

interface Props {
  /** Null stands for the data on screen. */
  file: File | null;
  /** A saved model's text. Without one, the model on show predicts. */
  modelFile?: string;
  onStop: () => void;
}

export function FilePredictions({ file, modelFile, onStop }: Props) {
  const lab = useLab();
  const { t } = lab.words;
  const options = useSignal<ReadOptions>({});
  const state = useSignal<FileProgress | null>(null);
  const error = useSignal<Notice | null>(null);
  useEffect(() => {
    let wanted = true;
    const follow = async () => {
      const args = {
        content: file && (await bytesOf(file)),
        lang: lab.lang.peek(),
        options: options.peek(),
        model_file: modelFile,
      };
      for await (const next of lab.client.stream("predict.file", args)) {
        if (!wanted) return;
        state.value = next;
      }
    };
    error.value = null;
    state.value &&= { ...state.value, result: null, failure: null, progress: 0 };
    follow().catch((thrown) => {
      if (wanted) error.value = noticeOf(thrown);
    });
    return () => {
      wanted = false;
    };
  }, [file, modelFile, options.value, lab.fit.venue.codeRun.value]);

  const { sheets = [], understood = {}, result, progress = 0 } = state.value ?? {};
  const failure = error.value ?? state.value?.failure;
  return (
    <>
      {file && (
        <details open={Boolean(failure) || Object.keys(options.value).length > 0}>
          <summary>{t("evaluate.predict.reading")}</summary>
          <FileOptions
            options={options.value}
            preview={{ sheets, understood }}
            onChange={(chosen) => (options.value = chosen)}
          />
        </details>
      )}
      {failure ? (
        <Message notice={failure} />
      ) : result ? (
        <Answers answers={result} fileName={file?.name ?? lab.scene.data} />
      ) : (
        <Work share={progress} stopped={false} onStop={onStop} />
      )}
    </>
  );
}

function Answers({ answers, fileName }: { answers: FileAnswers; fileName: string }) {
  const { t } = useLab().words;
  const { rows, header, added, preview, task, score, notices, csv } = answers;
  const saveAs = `${fileName.replace(/\.[^.]*$/, "")}-predictions.csv`;
  return (
    <>
      <div class="toolbar evaluate-tools">
        <p class="evaluate-split">
          {t("evaluate.predict.rows", { count: rows })}{" "}
          {score !== null &&
            t("evaluate.predict.score", { name: t(`score.${task}`), score: scoreText(score, task) })}
        </p>
        <Button
          label={t("evaluate.predict.download")}
          class="primary"
          onClick={() => download(saveAs, csv.slice(), "text/csv;charset=utf-8")}
        />
      </div>
      {notices.map((notice) => (
        <Message key={JSON.stringify(notice)} notice={notice} warning>
          {notice.key.startsWith("evaluate.caution") && t("evaluate.caution.rows", notice.values)}
        </Message>
      ))}
      {rows > preview.length && (
        <p class="remark">{t("evaluate.predict.first", { count: preview.length })}</p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <div class="evaluate-preview" tabIndex={0}>
        <table class="evaluate-table">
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
