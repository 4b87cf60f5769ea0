/** What the lab has to say for itself: loading, training, errors and remarks. */

import { useEffect, useState } from "preact/hooks";
import { retry, runtime } from "../engine/runtime";
import { useLab, useStream } from "../state/hooks";
import { OPENING } from "../state/opening";
import { scoreText } from "../state/words";
import { IconButton, Message } from "./widgets";

/** A fit that ends sooner than this shows no progress bar. */
const PATIENCE_MS = 400;

/** Floats over the page, so that nothing moves when it comes and goes. */
export function Progress() {
  const lab = useLab();
  const { t } = lab.words;
  const { fit } = lab;
  const state = runtime.value;
  const fitting = fit.fitting.value;
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(fitting), fitting ? PATIENCE_MS : 0);
    return () => clearTimeout(timer);
  }, [fitting]);

  if (state.phase === "failed") return null;
  const loading = lab.status.value === "loading";
  if (!loading && !(fitting && slow) && !fit.stopped.value) return null;
  const label = t(loading ? "status.loading" : fit.stopped.value ? "status.stopped" : "status.training");
  const share = state.phase === "loading" ? state.share : loading ? 1 : fit.progress.value;
  return (
    <div class="progress" role="status">
      <span>{label}</span>
      <progress value={share} aria-label={label} />
      {!loading && (
        <button type="button" onClick={() => (fit.stopped.value ? fit.resume() : fit.stop())}>
          {t(fit.stopped.value ? "action.resume" : "action.stop")}
        </button>
      )}
    </div>
  );
}

export function Messages() {
  const lab = useLab();
  const { t } = lab.words;
  const state = runtime.value;
  const [problem, failure] = [lab.fit.problem.value, lab.fit.failure.value];
  const culprit = lab.controls.find(({ name }) => name === problem?.values.setting);
  const besideControl =
    culprit && culprit.place !== "hidden" && !lab.hides(culprit.name) && !lab.hides("settings");
  const sample = Number((failure ?? problem)?.values.sample);
  return (
    <div class="messages">
      {state.phase === "failed" && (
        <Message notice={state.reason}>
          <button type="button" onClick={retry}>
            {t("action.retry")}
          </button>
        </Message>
      )}
      <Message notice={besideControl ? null : problem}>
        <IconButton icon="close" label={t("action.close")} onClick={() => lab.report(null)} />
      </Message>
      <Message notice={failure} quiet={failure?.key === "error.nothing_to_learn"}>
        {sample > 0 && (
          <button type="button" onClick={() => lab.set("sample", sample)}>
            {t("action.sample", { count: sample })}
          </button>
        )}
      </Message>
      {!failure &&
        !lab.waiting &&
        lab.frame?.notices.map((notice) => <Message key={notice.key} notice={notice} quiet />)}
    </div>
  );
}

/** The headline scores of the model at the step on show. */
export function ScoreLine() {
  const lab = useLab();
  const { t } = lab.words;
  const { task } = lab.data;
  const { value, running } = useStream("scene.scores", lab.frame ? {} : null);
  const scores = value ?? (lab.fit.revision.value === 0 ? OPENING.scores : undefined);
  if (!scores || scores.train === null || !lab.frame || lab.fit.failure.value || lab.hides("score"))
    return null;
  return (
    <p class="score-line" aria-busy={running || lab.fit.fitting.value}>
      <span>{t(`score.${task}`)}</span>
      {(["train", scores.test === null ? "validation" : "test"] as const).map(
        (rows) =>
          scores[rows] !== null && (
            <span key={rows} data-score={rows}>
              {t(`score.${rows}`)} <b>{scoreText(scores[rows], task)}</b>
            </span>
          ),
      )}
    </p>
  );
}
