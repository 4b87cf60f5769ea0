/** Up to four models side by side on the same split. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isSliced } from "../../figures/slice";
import type { Finisher, NotedEntrant } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { Button, Dialog, Message, Segments } from "../../ui/widgets";
import { EntrantCard } from "./Entrant";
import { FoldsSelect, Room, spreadText } from "./parts";
import { Standings } from "./Standings";
import { ROW_HEIGHT, rankMarks } from "./spreads";

const PLACES = ["1", "2", "3", "4"];

export function CompareDialog() {
  const lab = useLab();
  useEffect(() => lab.player.pause(), []); // training behind the dialog would only slow the comparison
  return (
    <Dialog wide title={lab.words.t("evaluate.compare.title")}>
      <Comparison key={lab.dataKey.value} />
    </Dialog>
  );
}

function Comparison() {
  const lab = useLab();
  const { t } = lab.words;
  const { task, counts, plot } = lab.data;
  const noted = lab.notes.value.line_up ?? null;
  const { value: entrants, error } = useCall("compare.line_up", { noted }, lab.fitKey.value);
  const finished = useSignal<Record<string, Finisher | null>>({});
  // A slice seldom has regions to show, and then only the predictions tell one model from another.
  const errors = useSignal(task === "regression" && Boolean(plot && isSliced(plot)));
  if (!entrants) return error ? <Message notice={error} /> : <p class="empty">{t("evaluate.working")}</p>;

  const lineUp = () => lab.notes.peek().line_up ?? entrants.map((entrant) => entrant.noted);
  const put = (place: string, entrant?: NotedEntrant) => {
    const all = [...lineUp().filter((other) => other.place !== place), ...(entrant ? [entrant] : [])];
    lab.note(
      "line_up",
      all.sort((a, b) => a.place.localeCompare(b.place)),
    );
  };
  const free = PLACES.find((place) => !lineUp().some((entrant) => entrant.place === place));
  const add = (place: string) => put(place, { place, family: lab.fit.setup.value.family, settings: {} });
  const tried = entrants.map(({ noted: { place }, scene }) => {
    const result = finished.value[place]?.folds ?? null;
    const label = `${place} · ${lab.words.word("model", scene.model)}`;
    return { label, result, hint: `${label}: ${result ? spreadText(result, task) : "…"}` };
  });
  const pictured = plot && !errors.value ? "" : t(`evaluate.compare.of_${counts[2] ? "test" : "train"}`);
  const axis = t("evaluate.compare.axis", {
    score: t(`score.${task}`) + (task === "classification" ? " (%)" : ""),
  });
  return (
    <>
      <div class="toolbar evaluate-tools">
        <span class="evaluate-split">
          {t("evaluate.compare.split", { rows: counts[0] + counts[1], test: counts[2] })}
        </span>
        {plot && (
          <Segments
            label={t("evaluate.compare.pictures")}
            options={[
              [false, t("tab.plot")],
              [true, t(task === "classification" ? "param.scores_view.is.overall" : "evaluate.view.fit")],
            ]}
            value={errors.value}
            onChange={(shown) => (errors.value = shown)}
          />
        )}
        <FoldsSelect />
        <Button label={t("evaluate.compare.add")} disabled={!free} onClick={() => free && add(free)} />
      </div>
      <Standings finishers={entrants.map(({ noted }) => finished.value[noted.place] ?? null)} />
      <div class="evaluate-entrants">
        {entrants.map((entrant) => (
          <EntrantCard
            key={entrant.noted.place}
            entrant={entrant}
            errors={errors.value}
            onChange={(changed) => put(changed.place, changed)}
            onRemove={entrants.length > 1 ? () => put(entrant.noted.place) : undefined}
            onFinish={(result) => (finished.value = { ...finished.peek(), [entrant.noted.place]: result })}
          />
        ))}
      </div>
      <Room height={52 + entrants.length * ROW_HEIGHT}>
        <Figure
          name="comparison"
          description={t("evaluate.compare.description", {
            scores: tried.map(({ hint }) => hint).join("; "),
          })}
          draw={(stage) => rankMarks(stage, task, tried, axis)}
          onPick={() => {}}
        />
      </Room>
      <p class="remark">
        {t("evaluate.compare.advice")} {pictured}
      </p>
    </>
  );
}
