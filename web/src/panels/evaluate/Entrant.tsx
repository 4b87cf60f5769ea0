/** One model of a comparison: its picture, scores and settings. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { plotMarks } from "../../figures/plot";
import { isSliced } from "../../figures/slice";
import { surfaceMarks } from "../../figures/surface";
import type {
  Change,
  Control,
  Entrant,
  Finisher,
  NotedEntrant,
  Notice,
  Plot,
  TrialResult,
} from "../../generated/messages";
import { useLab, useStream, useTask } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { pick } from "../../state/options";
import { Field } from "../../ui/Control";
import { Figure } from "../../ui/Figure";
import { Button, IconButton, Message, Select } from "../../ui/widgets";
import { brief, scoreText, type Words } from "../../words";
import { showsRegions, sliceRemark } from "../slicing";
import { foldCount, spreadText, valueText, Work } from "./parts";
import { Errors, Matrix } from "./Report";

interface Props {
  entrant: Entrant;
  /** Picture its errors, even if there is a plane to draw it on. */
  errors: boolean;
  onChange: (entrant: NotedEntrant) => void;
  onRemove?: () => void;
  /** With null while it is at work. */
  onFinish: (result: Finisher | null) => void;
}

export function EntrantCard({ entrant, errors, onChange, onRemove, onFinish }: Props) {
  const lab = useLab();
  const { t } = lab.words;
  const { scene: draft, noted } = entrant;
  const { place } = noted;
  const { plot } = lab.data;
  const stopped = useSignal(false);
  const revising = useTask();
  const asked = JSON.stringify(draft);
  useEffect(() => {
    stopped.value = false;
  }, [asked]);

  // The picture comes first, and the slower cross-validation after it.
  const fitted = useSignal<string | null>(null);
  const trial = useStream("compare.trial", stopped.value && fitted.value !== asked ? null : { draft }, 0);
  const result = trial.value?.result;
  useEffect(() => {
    fitted.value = result && !trial.running ? asked : null;
  }, [result, trial.running]);
  const ready = fitted.value === asked;
  const folds = useStream("sweeps.folds", ready && !stopped.value ? { draft, k: foldCount(lab) } : null, 0);
  const scores = (ready && folds.value?.result) || null;

  const change = (change: Change) =>
    revising.run(async () => onChange(await lab.client.call("compare.revised", { noted, change })));
  const open = () => {
    const free = entrant.controls.map(({ name }) => name).filter((name) => !lab.locks(name));
    void lab.change({ model: draft.model, settings: pick(draft.settings, free) });
    lab.dialog.value = null;
  };
  const failure = trial.error ?? (ready ? folds.error : undefined);
  const sample = Number(failure?.values.sample);
  const name = `${place} · ${lab.words.word("model", draft.model)}`;
  const finisher = (failure || (scores && !folds.standsIn)) && {
    name: `${lab.words.word("model", draft.model)} (${place})`,
    settings: changedSettings(lab.words, entrant),
    train: (ready ? result?.train : null) ?? null,
    test: (ready ? result?.test : null) ?? null,
    folds: scores,
  };
  useEffect(() => onFinish(finisher || null), [JSON.stringify(finisher)]);
  const share = ready ? folds.value?.progress : trial.value?.progress;
  const work = !scores && !failure && (
    <Work share={share ?? 0} stopped={stopped.value} onStop={(stop) => (stopped.value = stop)} />
  );
  return (
    <section class="evaluate-entrant" aria-label={name} data-entrant={place}>
      <div class="toolbar evaluate-tools">
        <b>{place}</b>
        <Select
          label={t("param.model")}
          options={entrant.models.map((model) => [model, lab.words.word("model", model)])}
          value={draft.model}
          onChange={(model) => change({ model })}
        />
        {!lab.locks("settings") && !lab.locks("family") && (
          <Button label={t("evaluate.compare.open")} onClick={open} />
        )}
        {onRemove && (
          <IconButton icon="close" label={t("evaluate.compare.remove", { name })} onClick={onRemove} />
        )}
      </div>
      <div class="evaluate-picture">
        {result ? <Picture {...{ name, result, errors }} /> : <div class="empty">{work}</div>}
      </div>
      {!errors && plot && isSliced(plot) && (
        <p class="remark slice-remark">{result && sliceRemark(lab, plot, slicingOf(lab, plot, result))}</p>
      )}
      <ScoreList
        result={result}
        folds={scores ? spreadText(scores, lab.data.task) : (result && work) || "–"}
      />
      <Message notice={failure} family={entrant.family}>
        {sample > 0 && (
          <Button label={t("action.sample", { count: sample })} onClick={() => lab.set("sample", sample)} />
        )}
      </Message>
      <Message notice={result?.doubts[0] ?? scores?.doubts[0]} family={entrant.family} warning />
      <EntrantSettings entrant={entrant} problem={revising.error} onChange={change} />
    </section>
  );
}

function slicingOf(lab: Lab, plot: Plot, { fidelity }: TrialResult) {
  return { fidelity: fidelity ?? undefined, regions: showsRegions(lab, plot, Boolean(fidelity?.faithful)) };
}

/** The model over the data's plane or, where there is none, its errors. */
function Picture({ name, result, errors }: { name: string; result: TrialResult; errors: boolean }) {
  const lab = useLab();
  const { data, words } = lab;
  const { plot } = data;
  const { surface, report } = result;
  if (errors || !surface || !plot) {
    if (report.task === "classification") return <Matrix report={report} />;
    return report.targets[0] ? <Errors report={report.targets[0]} /> : null;
  }
  const slicing = slicingOf(lab, plot, result);
  return (
    <Figure
      name="entrant"
      description={words.t(`evaluate.compare.picture${slicing.regions ? "" : ".bare"}`, {
        name,
        x: words.name(plot.x.name),
        y: words.name(plot.y.name),
      })}
      draw={(stage) =>
        plotMarks(stage, data, plot, { ...slicing, under: (inner) => surfaceMarks(surface, inner) })
      }
      onPick={() => {}}
    />
  );
}

function ScoreList({ result, folds }: { result?: TrialResult | null; folds: ComponentChildren }) {
  const { words, data } = useLab();
  const { t } = words;
  const seconds = result?.seconds ?? Number.NaN;
  const time =
    seconds < 1
      ? t("evaluate.compare.ms", { time: brief(1000 * seconds, 2) })
      : t("evaluate.compare.s", { time: brief(seconds, 2) });
  return (
    <dl class="evaluate-scores">
      <dt>{t("evaluate.compare.folds")}</dt>
      <dd data-result="folds">{folds}</dd>
      <dt>{t("evaluate.compare.test")}</dt>
      <dd data-result="test">{scoreText(result?.test, data.task)}</dd>
      <dt>
        {result
          ? t("evaluate.compare.train", { count: result.training_rows })
          : t("param.scored_rows.is.train")}
      </dt>
      <dd data-result="train">{scoreText(result?.train, data.task)}</dd>
      <dt>{t("evaluate.compare.time")}</dt>
      <dd data-result="time">{result ? time : "–"}</dd>
    </dl>
  );
}

interface SettingsProps {
  entrant: Entrant;
  problem?: Notice;
  onChange: (change: Change) => void;
}

function changedSettings(words: Words, { scene: { settings }, family, controls }: Entrant): string {
  return controls
    .filter((control) => JSON.stringify(settings[control.name]) !== JSON.stringify(control.default))
    .map((c) => `${words.param(c.name, "", family)} ${valueText(words, family, c, settings[c.name])}`)
    .join(" · ");
}

function EntrantSettings({ entrant, problem, onChange }: SettingsProps) {
  const { words } = useLab();
  const { family, controls } = entrant;
  const { settings } = entrant.scene;
  const fields = (place: Control["place"]) =>
    controls
      .filter((control) => control.place === place)
      .map((control) => (
        <Field
          key={control.name}
          control={control}
          family={family}
          value={settings[control.name]}
          onChange={(value) => onChange({ settings: { [control.name]: value } })}
          onType={(text) => onChange({ typed: { [control.name]: text } })}
          problem={problem?.values.setting === control.name ? problem : null}
        />
      ));
  const besideControl = controls.some(({ name }) => name === problem?.values.setting);
  return (
    <>
      <Message notice={besideControl ? null : problem} />
      <details>
        <summary>
          {words.t("evaluate.compare.settings")} <span class="remark">{changedSettings(words, entrant)}</span>
        </summary>
        {fields("main")}
        <details>
          <summary>{words.t("evaluate.compare.more")}</summary>
          {fields("more")}
        </details>
      </details>
    </>
  );
}
