/** The model's answer for a row that the user types in, and the way to its answers for a file. */

import { useSignal } from "@preact/signals";
import { useEffect, useId, useRef } from "preact/hooks";
import { rowOf } from "../../figures/points";
import type { RowAnswer, RowField, RowForm } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { pick } from "../../state/options";
import { FileButton } from "../../ui/FileButton";
import { Sheet } from "../../ui/Sheet";
import { Button, Dialog, Message, Select } from "../../ui/widgets";
import { brief, scoreText } from "../../words";
import { FilePredictions } from "./PredictFile";
import { ClassName } from "./Report";

const MOST_PROBABILITIES = 3;

export function Predict() {
  const lab = useLab();
  // Clearing the choice of a row leaves the form as it is. Choosing another fills it afresh.
  const noted = lab.notes.value.row;
  const last = useRef<number | null>(null);
  const start = rowOf(lab.focus) ?? last.current ?? noted?.start ?? null;
  last.current = start;
  return <FilledIn start={start} />;
}

/** Only the dialog that works out this row's prediction. */
export function Why({ row, onClose }: { row: number; onClose: () => void }) {
  return <FilledIn start={row} closeWhy={onClose} />;
}

function FilledIn({ start, closeWhy }: { start: number | null; closeWhy?: () => void }) {
  const lab = useLab();
  const noted = lab.notes.value.row;
  const { value: form, error } = useCall("predict.form", { start }, lab.dataKey.value);
  if (!form)
    return error ? <Message notice={error} /> : <p class="empty">{lab.words.t("evaluate.working")}</p>;
  if (!form.fields.every(({ name }, at) => name === lab.data.features[at])) return null;
  const typed = noted?.start === form.start ? pick(noted.cells, lab.data.features) : {};
  return <TypedRow form={form} typed={typed} closeWhy={closeWhy} />;
}

interface TypedRowProps {
  form: RowForm;
  typed: Record<string, string>;
  closeWhy?: () => void;
}

function TypedRow({ form, typed, closeWhy }: TypedRowProps) {
  const lab = useLab();
  const { t } = lab.words;
  const explaining = useSignal(closeWhy !== undefined);
  const file = useSignal<File | null>(null);
  const lang = explaining.value ? lab.lang.value : null;
  const { value, error } = useCall("predict.row", { start: form.start, cells: typed, lang });
  useEffect(() => {
    if (file.value) lab.player.pause();
  }, [file.value]);

  const closeFile = () => (file.value = null);
  const answer = value && <Answer answer={value} />;
  const inputs = (
    <>
      <Message notice={error} />
      <div class="evaluate-fields">
        {form.fields.map((field) => (
          <Cell
            key={field.name}
            field={field}
            text={Object.hasOwn(typed, field.name) ? (typed[field.name] as string) : field.text}
            type={(text) => lab.note("row", { start: form.start, cells: { ...typed, [field.name]: text } })}
          />
        ))}
      </div>
      {value?.cautions.map((caution) => (
        <Message key={JSON.stringify(caution)} notice={caution} warning />
      ))}
      <p class="remark">
        {t("evaluate.predict.start", { row: form.start + 1 })}{" "}
        {form.left_out > 0 && t("evaluate.predict.left_out", { count: form.left_out })}
      </p>
    </>
  );
  const why = explaining.value && (
    <Dialog wide title={t("evaluate.predict.title")} onClose={closeWhy ?? (() => (explaining.value = false))}>
      <div class="evaluate-why">
        <div>
          <div class="evaluate-answer">{answer}</div>
          {inputs}
        </div>
        <div class="evaluate-working">{value?.working && <Sheet document={value.working} />}</div>
      </div>
    </Dialog>
  );
  if (closeWhy) return <>{why}</>;
  return (
    <>
      <div class="toolbar evaluate-tools evaluate-pinned">
        <div class="evaluate-answer" aria-live="polite">
          {answer}
        </div>
        <Button label={t("evaluate.predict.explain")} onClick={() => (explaining.value = true)} />
        <FileButton
          name="predict"
          label={t("evaluate.predict.file")}
          onFile={(chosen) => (file.value = chosen)}
        />
      </div>
      {inputs}
      {why}
      {file.value && (
        <Dialog title={t("evaluate.predict.file_title", { name: file.value.name })} onClose={closeFile}>
          <FilePredictions file={file.value} onStop={closeFile} />
        </Dialog>
      )}
    </>
  );
}

export function Answer({ answer: { values, probabilities } }: { answer: RowAnswer }) {
  const { words, data } = useLab();
  const likely = probabilities.slice(0, MOST_PROBABILITIES).filter(([, share]) => share >= 0.0005);
  const shareText = ([index, share]: [number, number]) =>
    `P(${words.name(data.classes[index] ?? "")}) = ${scoreText(share, "classification")}`;
  return (
    <>
      {Object.entries(values).map(([target, value]) => (
        <p key={target}>
          {words.name(target)} →{" "}
          <b data-result="prediction">
            {typeof value === "string" ? (
              <ClassName index={Math.max(0, data.classes.indexOf(value))} name={value} />
            ) : (
              brief(value, 5)
            )}
          </b>
        </p>
      ))}
      {likely.length > 0 && <p class="remark">{likely.map(shareText).join(" · ")}</p>}
    </>
  );
}

function Cell({ field, text, type }: { field: RowField; text: string; type: (text: string) => void }) {
  const { t, name } = useLab().words;
  const id = useId();
  const label = name(field.name);
  return (
    <div>
      <label for={id} title={label}>
        {label}
      </label>
      {field.choices ? (
        <Select
          id={id}
          label={label}
          options={[
            ...field.choices.map((choice) => [choice, name(choice)] as const),
            ["", t("evaluate.predict.missing")],
          ]}
          value={text}
          onChange={type}
        />
      ) : (
        <input
          id={id}
          type="text"
          value={text}
          placeholder={t("evaluate.predict.missing")}
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => type(event.currentTarget.value)}
        />
      )}
    </div>
  );
}
