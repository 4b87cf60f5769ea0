/** How far the lab has come with its work, and how well its model does. */

import { familyOf } from "../families";
import { useLab, useStream } from "../state/hooks";
import { OPENING } from "../state/opening";
import { Button } from "../ui/widgets";
import { scoreText } from "../words";

/** Floats over the page, so that nothing moves when it comes and goes. */
export function Progress() {
  const lab = useLab();
  const { t } = lab.words;
  const { fit } = lab;
  const [state, reading] = [lab.transport.state.value, lab.reading.value];
  if (state.phase === "failed") return null;
  if (lab.transport.occupied?.value) return <Pill label={t("runtime.kernel_busy")} />;
  if (lab.status.value === "loading")
    return <Pill label={t("status.loading")} share={state.phase === "loading" ? state.share : 1} />;
  if (reading)
    return (
      <Pill label={t("data.reading", { name: reading.name })} action="action.stop" onClick={reading.stop} />
    );
  if (lab.code.holdingUp.value)
    return <Pill label={t("code.working")} action="action.stop" onClick={() => lab.code.stop()} />;
  const share = fit.progress.value;
  if (fit.stopped.value)
    return (
      <Pill label={t("status.stopped")} share={share} action="action.resume" onClick={() => fit.resume()} />
    );
  if (!fit.slow.value) return null;
  return <Pill label={t("status.training")} share={share} action="action.stop" onClick={() => fit.stop()} />;
}

interface PillProps {
  label: string;
  share?: number;
  action?: string;
  onClick?: () => void;
}

function Pill({ label, share, action, onClick }: PillProps) {
  const { t } = useLab().words;
  return (
    <div class="progress" role="status">
      <span>{label}</span>
      <progress key={share === undefined} value={share} aria-label={label} />
      {action && <Button label={t(action)} onClick={onClick} />}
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
  if (!scores || scores.train === null || !lab.frame || lab.hides("score")) return null;
  if (familyOf(lab).isUnscored?.(lab.frame.picture as never)) return null;
  // "train" only makes sense beside "test".
  const alone = lab.simple && scores.test === null && scores.validation === null;
  return (
    <p class="score-line" aria-busy={running || lab.fit.fitting.value}>
      <span>{t(alone ? `score.${task}.train` : `score.${task}`)}</span>
      {(["train", scores.test === null ? "validation" : "test"] as const).map(
        (rows) =>
          scores[rows] !== null && (
            <span key={rows} data-score={rows}>
              {!alone && t(`score.${rows}`)} <b>{scoreText(scores[rows], task)}</b>
            </span>
          ),
      )}
    </p>
  );
}
