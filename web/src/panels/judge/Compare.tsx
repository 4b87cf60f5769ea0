/** Up to four models side by side on the same split. */

import { type Signal, signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Entrant, FoldScores } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { isAboutData } from "../Control";
import { Figure } from "../Figure";
import { Dialog, Message, Segments } from "../widgets";
import { EntrantCard } from "./Entrant";
import { FoldsSelect, keyOf, Room, spreadText } from "./parts";
import { ROW_HEIGHT, rankMarks } from "./spreads";

const PLACES = ["1", "2", "3", "4"];

interface LineUp {
  /** The data and split that it was made for. */
  key: string;
  /** By place. Null until the user changes something: until then it follows the lab's own model. */
  entrants: Signal<Record<string, Entrant> | null>;
}

/** Outlives the dialog, so that one can open a model in the lab and come back. */
const lineUps = new WeakMap<Lab, LineUp>();

function lineUpOf(lab: Lab): LineUp {
  const key = keyOf(lab, isAboutData);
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
  const { task, counts, plot } = lab.data;
  const { value: usual, error } = useCall("judge_compare.line_up", {}, lab.fitKey.value);
  const folds = useSignal<Record<string, FoldScores | null>>({});
  const errors = useSignal(false);
  if (!usual) return error ? <Message notice={error} /> : <p class="empty">{t("judge.working")}</p>;

  const current = () =>
    saved.value ?? Object.fromEntries(usual.map((entrant, at) => [PLACES[at] as string, entrant]));
  const put = (place: string, entrant?: Entrant) => {
    const { [place]: _replaced, ...others } = current();
    saved.value = entrant ? { ...others, [place]: entrant } : others;
  };
  const entrants = Object.entries(current());
  const free = PLACES.find((place) => !current()[place]);
  const tried = entrants.map(([place, { scene }]) => {
    const result = folds.value[place] ?? null;
    const label = `${place} · ${t(`param.model.is.${scene.model}`)}`;
    return { label, result, hint: `${label}: ${result ? spreadText(result, task) : "…"}` };
  });
  const sliced = plot && Object.keys(plot.held).length > 0 ? t("judge.compare.sliced") : "";
  const pictured = plot && !errors.value ? sliced : t(`judge.compare.of_${counts[2] ? "test" : "train"}`);
  const axis = t("judge.compare.axis", {
    score: t(`score.${task}`) + (task === "classification" ? " (%)" : ""),
  });
  return (
    <>
      <div class="toolbar judge-tools">
        <span class="judge-split">
          {t("judge.compare.split", { rows: counts[0] + counts[1], test: counts[2] })}
        </span>
        {plot && (
          <Segments
            label={t("judge.compare.pictures")}
            options={[
              [false, t("tab.plot")],
              [true, t(task === "classification" ? "param.scores_view.is.overall" : "judge.view.fit")],
            ]}
            value={errors.value}
            onChange={(shown) => (errors.value = shown)}
          />
        )}
        <FoldsSelect />
        <button type="button" disabled={!free} onClick={() => free && put(free, usual[0])}>
          {t("judge.compare.add")}
        </button>
      </div>
      <div class="judge-entrants">
        {entrants.map(([place, entrant]) => (
          <EntrantCard
            key={place}
            place={place}
            entrant={entrant}
            errors={errors.value}
            onChange={(changed) => put(place, changed)}
            onRemove={entrants.length > 1 ? () => put(place) : undefined}
            onFolds={(result) => (folds.value = { ...folds.peek(), [place]: result })}
          />
        ))}
      </div>
      <Room height={52 + entrants.length * ROW_HEIGHT}>
        <Figure
          name="comparison"
          description={t("judge.compare.description", { scores: tried.map(({ hint }) => hint).join("; ") })}
          draw={(stage) => rankMarks(stage, task, tried, axis)}
          onPick={() => {}}
        />
      </Room>
      <p class="remark">
        {t("judge.compare.advice")} {pictured}
      </p>
    </>
  );
}
