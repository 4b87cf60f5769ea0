/** k-fold cross-validation of the present settings, or of a range of values for one of them. */

import { useSignal } from "@preact/signals";
import type { Control, Sweep } from "../../generated/messages";
import { useCall, useLab, useStream } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Figure } from "../../ui/Figure";
import { Message, Select } from "../../ui/widgets";
import { scoreText } from "../../words";
import { FoldsSelect, foldCount, Room, spreadText, valueText, Work } from "./parts";
import { curveMarks, foldMarks, ROW_HEIGHT, rankMarks, type Tried } from "./spreads";

export function Folds() {
  const lab = useLab();
  const { t } = lab.words;
  const names = useCall("sweeps.parameters", {}, lab.fitKey.value).value ?? [];
  const controls = lab.controls.filter(({ name }) => names.includes(name) && !lab.hides(name));
  const { sweep, sweep_values: typed } = lab.scene.settings;
  const swept = lab.controls.find(({ name, place }) => name === sweep && place !== "hidden");
  return (
    <>
      <div class="toolbar evaluate-tools">
        <FoldsSelect />
        {!lab.hides("sweep") && (
          <Select
            label={t("param.sweep")}
            options={[
              ["", t("evaluate.folds.vary")],
              ...controls.map(({ name }): [string, string] => [name, lab.words.param(name)]),
            ]}
            value={swept?.name ?? ""}
            onChange={(name) => lab.configure({ sweep: name, sweep_values: "" })}
            disabled={lab.locks("sweep")}
          />
        )}
        {swept && !lab.hides("sweep") && (
          <input
            key={`${swept.name} ${typed}`}
            type="text"
            aria-label={t("param.sweep_values")}
            title={t("param.sweep_values.help")}
            placeholder={t("evaluate.folds.values")}
            defaultValue={String(typed)}
            onChange={({ currentTarget }) => lab.set("sweep_values", currentTarget.value.trim())}
            disabled={lab.locks("sweep")}
          />
        )}
      </div>
      {swept ? <Curve key={swept.name} control={swept} /> : <OneSetting />}
      {lab.scene.interventions.length > 0 && <p class="remark">{t("evaluate.folds.plain")}</p>}
    </>
  );
}

/** Stopping holds until the question changes. */
function useStop(...question: unknown[]): [boolean, (stopped: boolean) => void] {
  const stoppedAt = useSignal<string | null>(null);
  const key = JSON.stringify(question);
  return [stoppedAt.value === key, (stopped) => (stoppedAt.value = stopped ? key : null)];
}

function OneSetting() {
  const lab = useLab();
  const { t } = lab.words;
  const { task } = lab.data;
  const args = { k: foldCount(lab) };
  const [stopped, onStop] = useStop(args, lab.sweepKey());
  const { value, error } = useStream("sweeps.folds", stopped ? null : args, lab.sweepKey());
  const result = value?.result;
  if (error) return <Message notice={error} />;
  if (!result) {
    return (
      <div class="empty">
        <Work share={value?.progress ?? 0} {...{ stopped, onStop }} />
      </div>
    );
  }
  const scores = result.scores.map((score) => scoreText(score, task)).join(", ");
  return (
    <>
      <p class="evaluate-line">
        <span data-result="folds" title={t("param.cv_folds.help")}>
          <b>{spreadText(result, task)}</b> {t("evaluate.folds.mean", { k: result.scores.length })}
        </span>
      </p>
      <Figure
        name="folds"
        description={t("evaluate.folds.description", { scores })}
        draw={(stage) => foldMarks(stage, task, result)}
        onPick={() => {}}
      />
      {result.doubts.map((doubt) => (
        <Message key={doubt.key} notice={doubt} warning />
      ))}
    </>
  );
}

function triedIn(lab: Lab, control: Control, { points, best }: Sweep): Tried[] {
  const { words } = lab;
  const { task } = lab.data;
  return points.map(({ value, result, failure }, index) => {
    const label = valueText(words, lab.fit.setup.value.family, control, value);
    const lines = [
      failure && words.t("evaluate.sweep.failed", { value: label, reason: words.tell(failure) }),
      result &&
        words.t("evaluate.sweep.point", {
          value: label,
          score: spreadText(result, task),
          training: scoreText(result.training_mean, task),
        }),
    ];
    return {
      label,
      result,
      at: typeof value === "number" ? value : undefined,
      tag: `value:${index}`,
      hint: lines.find(Boolean) || undefined,
      best: index === best,
      current: JSON.stringify(value) === JSON.stringify(lab.scene.settings[control.name]),
    };
  });
}

function Curve({ control }: { control: Control }) {
  const lab = useLab();
  const { t, tell } = lab.words;
  const { task } = lab.data;
  const { name } = control;
  const args = { name, k: foldCount(lab), typed: String(lab.scene.settings.sweep_values) };
  const [stopped, onStop] = useStop(args, lab.sweepKey(name));
  const { value: sweep, error } = useStream("sweeps.curve", stopped ? null : args, lab.sweepKey(name));
  if (error) return <Message notice={error} />;
  if (!sweep) return <p class="empty">{t("evaluate.working")}</p>;

  const tried = triedIn(lab, control, sweep);
  const title = lab.words.param(name);
  const locked = lab.locksSetting(name);
  const apply = (tag: string | undefined) => {
    const point = sweep.points[tried.findIndex((each) => each.tag === tag)];
    if (point && !locked) lab.set(name, point.value);
  };
  const best = tried.find((each) => each.best);
  const now = lab.scene.settings[name];
  const numeric = tried.length > 1 && tried.every(({ at }) => at !== undefined);
  const across = { title, log: sweep.log, whole: control.kind === "int" };
  const scores = tried.flatMap(({ label, result }) =>
    result ? `${label}: ${spreadText(result, task)}` : [],
  );
  // One remark is enough: the first value that failed, or else the first whose fit is in doubt.
  const troubles = sweep.points.map(({ failure, result }) => failure ?? result?.doubts[0]);
  const troubled = troubles.findIndex(Boolean);
  const trouble = troubles[troubled];
  return (
    <>
      <p class="evaluate-line">
        {best?.result && (
          <span data-result="best">
            {t("evaluate.sweep.best", { value: best.label })} <b>{spreadText(best.result, task)}</b>
          </span>
        )}
        {sweep.progress < 1 ? (
          <Work share={sweep.progress} {...{ stopped, onStop }} />
        ) : (
          !locked && <span>{t("evaluate.sweep.choose")}</span>
        )}
      </p>
      <Room height={numeric ? 130 : 48 + tried.length * ROW_HEIGHT}>
        <Figure
          name="sweep"
          description={t("evaluate.sweep.description", { name: title, scores: scores.join("; ") })}
          draw={(stage) =>
            numeric
              ? curveMarks(stage, task, tried, across, typeof now === "number" ? now : undefined)
              : rankMarks(stage, task, tried)
          }
          onPick={apply}
        />
      </Room>
      {trouble && (
        <p class="remark">
          {t("evaluate.sweep.failed", { value: tried[troubled]?.label ?? "", reason: tell(trouble) })}
        </p>
      )}
    </>
  );
}
