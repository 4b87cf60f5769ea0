/** Up to four models side by side on the same split. */

import { type Signal, signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Entrant, FoldScores } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Figure } from "../Figure";
import { Dialog, Message } from "../widgets";
import { EntrantCard } from "./Entrant";
import { FoldsSelect, keyOf, spreadText } from "./parts";
import { ROW_HEIGHT, rankMarks } from "./spreads";

const LETTERS = ["A", "B", "C", "D"];

interface LineUp {
  /** The data and split that it was made for. */
  key: string;
  /** By letter. Null until the user changes something: until then it follows the lab's own model. */
  entrants: Signal<Record<string, Entrant> | null>;
}

/** Outlives the dialog, so that one can open a model in the lab and come back. */
const lineUps = new WeakMap<Lab, LineUp>();

function lineUpOf(lab: Lab): LineUp {
  const key = keyOf(lab, ({ group }) => group === "data" || group === "prepare");
  if (lineUps.get(lab)?.key !== key) lineUps.set(lab, { key, entrants: signal(null) });
  return lineUps.get(lab) as LineUp;
}

export function CompareDialog() {
  const lab = useLab();
  const lineUp = lineUpOf(lab);
  useEffect(() => lab.player.pause(), []); // training behind the dialog would only slow the comparison
  return (
    <Dialog wide title={lab.words.t("judge.compare.title")}>
      <Comparison key={lineUp.key} saved={lineUp.entrants} />
    </Dialog>
  );
}

function Comparison({ saved }: { saved: LineUp["entrants"] }) {
  const lab = useLab();
  const { t } = lab.words;
  const { task, counts } = lab.data;
  const { value: usual, error } = useCall("judge_compare.line_up", {}, lab.fitKey.value);
  const folds = useSignal<Record<string, FoldScores | null>>({});
  if (!usual) return error ? <Message notice={error} /> : <p class="empty">{t("judge.working")}</p>;

  const current = () =>
    saved.value ?? Object.fromEntries(usual.map((entrant, at) => [LETTERS[at] as string, entrant]));
  const put = (letter: string, entrant?: Entrant) => {
    const { [letter]: _replaced, ...others } = current();
    saved.value = entrant ? { ...others, [letter]: entrant } : others;
  };
  const entrants = Object.entries(current()).sort(([a], [b]) => a.localeCompare(b));
  const free = LETTERS.find((letter) => !current()[letter]);
  const tried = entrants.map(([letter, { scene }]) => {
    const result = folds.value[letter] ?? null;
    const label = `${letter} · ${t(`param.model.is.${scene.model}`)}`;
    return { label, result, hint: `${label}: ${result ? spreadText(result, task) : "…"}` };
  });
  const axis = t("judge.compare.axis", {
    score: t(`score.${task}`) + (task === "classification" ? " (%)" : ""),
  });
  return (
    <>
      <div class="toolbar judge-tools">
        <span class="judge-split">
          {t("judge.compare.split", { rows: counts[0] + counts[1], test: counts[2] })}
        </span>
        <FoldsSelect />
        <button type="button" disabled={!free} onClick={() => free && put(free, usual[0])}>
          {t("judge.compare.add")}
        </button>
      </div>
      <div class="judge-entrants">
        {entrants.map(([letter, entrant]) => (
          <EntrantCard
            key={letter}
            letter={letter}
            entrant={entrant}
            onChange={(changed) => put(letter, changed)}
            onRemove={entrants.length > 1 ? () => put(letter) : undefined}
            onFolds={(result) => (folds.value = { ...folds.peek(), [letter]: result })}
          />
        ))}
      </div>
      <div class="judge-figure" style={{ height: 52 + entrants.length * ROW_HEIGHT }}>
        <Figure
          name="comparison"
          description={t("judge.compare.description", { scores: tried.map(({ hint }) => hint).join("; ") })}
          draw={(stage) => rankMarks(stage, task, tried, axis)}
          onPick={() => {}}
        />
      </div>
      <p class="remark">{t("judge.compare.advice")}</p>
    </>
  );
}
