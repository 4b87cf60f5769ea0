/** The multipliers and their KKT state, and the user's own choice of the next pair. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { rowOf } from "../../figures/points";
import type { SvmPicture } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { Button } from "../../ui/widgets";
import { kktMarks } from "./kkt";
import { SvmName } from "./shown";

export function Multipliers({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const { rows } = picture;
  const description = lab.words.t("svm.multipliers.description", {
    rows: rows.rows.length,
    support: rows.alpha.filter(Boolean).length,
    violators: rows.violating.filter(Boolean).length,
  });
  return (
    <>
      <Figure
        name="multipliers"
        description={description}
        draw={(stage) => kktMarks(stage, lab.data, picture)}
      />
      <div class="toolbar">
        <SvmName picture={picture} />
        {!lab.hides("next-pair") && !lab.locks("timeline") && <NextPair picture={picture} />}
      </div>
    </>
  );
}

function NextPair({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { interventions } = lab.scene;
  const step = lab.frame?.timeline.step ?? 0;
  const open = useSignal(false);
  const typed = useSignal(["", ""]);
  const rows = typed.value.map((text) => Number(text) - 1);
  const valid = rows[0] !== rows[1] && rows.every((row) => picture.rows.rows.includes(row));
  const finished = step >= picture.steps;

  // While choosing, a click on a row anywhere fills the next blank.
  useEffect(() => {
    const row = rowOf(lab.focus);
    if (!open.value || row === undefined) return;
    const [first = "", second = ""] = typed.value;
    typed.value = first && !second ? [first, String(row + 1)] : [String(row + 1), ""];
    lab.choose(null);
  }, [lab.focus]);

  const begin = () => {
    open.value = true;
    if (picture.pairs.length > 1) lab.set("pair", picture.svm); // the longest SVM may change
    if (finished) lab.goTo(0);
  };
  const take = () => {
    const earlier = interventions.filter(
      (other) => (other.machine ?? 0) !== picture.svm || Number(other.step) <= step,
    );
    lab.intervene([...earlier, { step: step + 1, machine: picture.svm, rows }], step + 1);
    typed.value = ["", ""];
  };
  const reset = interventions.length > 0 && (
    <Button label={t("svm.pair.reset")} onClick={() => lab.intervene([], step)} />
  );
  if (!open.value || finished) {
    return (
      <>
        <Button
          label={t(finished ? "svm.pair.from_start" : "svm.pair.choose")}
          onClick={begin}
          disabled={picture.steps === 0}
        />
        {reset}
      </>
    );
  }
  return (
    // Not a form, which a sandboxed iframe never submits.
    <div class="toolbar svm-pair">
      <span>{t("svm.pair.how")}</span>
      {typed.value.map((text, index) => (
        <input
          key={index}
          type="number"
          min={1}
          placeholder={"①②"[index]}
          aria-label={t("svm.pair.variable", { index: index + 1 })}
          value={text}
          onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && valid && take()}
          onInput={({ currentTarget }) => {
            typed.value = typed.value.map((other, at) => (at === index ? currentTarget.value : other));
          }}
        />
      ))}
      <Button label={t("svm.pair.take")} class="primary" onClick={take} disabled={!valid} />
      <Button label={t("action.close")} onClick={() => (open.value = false)} />
      {!valid && typed.value.every(Boolean) && <span role="status">{t("svm.pair.invalid")}</span>}
    </div>
  );
}
