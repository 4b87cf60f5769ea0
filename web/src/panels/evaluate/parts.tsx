/** Small things that the panels of this folder share. */

import type { ComponentChildren } from "preact";
import type { Control, FoldScores } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { SettingChoice } from "../../ui/Control";
import { Button } from "../../ui/widgets";
import { brief, scoreText, type Words } from "../../words";

export type Task = "classification" | "regression";
const USUAL_FOLDS = [2, 3, 5, 10, 20];

export function spreadText({ mean, spread }: FoldScores, task: Task): string {
  return `${scoreText(mean, task)} ± ${spread > 100 ? brief(spread) : scoreText(spread, task)}`;
}

/** A setting's value as its control would show it. */
export function valueText(
  words: Words,
  family: string,
  control: Pick<Control, "name" | "words">,
  value: unknown,
): string {
  if (Array.isArray(value))
    return value.map((item) => valueText(words, family, control, item)).join(", ") || words.t("control.none");
  if (value === null) return words.t("control.none");
  if (typeof value === "number") return brief(value, 4);
  if (typeof value === "boolean") return words.t(value ? "evaluate.on" : "evaluate.off");
  if (control.words.includes(String(value))) return words.word(control.name, value, family);
  return value === "inf" ? "∞" : words.name(String(value));
}

export function foldCount(lab: Lab): number {
  return lab.scene.settings.cv_folds as number;
}

export function FoldsSelect() {
  const lab = useLab();
  const { t } = lab.words;
  const counts = [...new Set([...USUAL_FOLDS, foldCount(lab)])].sort((a, b) => a - b);
  return (
    <SettingChoice
      name="cv_folds"
      options={counts.map((k) => [k, t("evaluate.folds.count", { k })])}
      value={foldCount(lab)}
    />
  );
}

interface RoomProps {
  width?: number;
  height: number;
  children: ComponentChildren;
}

/** Keeps a figure from shrinking below the size, in pixels, at which it can be read. Its pane scrolls instead. */
export function Room({ width = 0, height, children }: RoomProps) {
  return (
    <div class="evaluate-figure" style={{ minWidth: `${width}px`, minHeight: `${height}px` }}>
      {children}
    </div>
  );
}

interface WorkProps {
  /** Left out while it is not known. */
  share?: number;
  stopped: boolean;
  onStop: (stopped: boolean) => void;
}

/** How far the work has come, with the button that stops it or lets it go on. */
export function Work({ share, stopped, onStop }: WorkProps) {
  const { t } = useLab().words;
  return (
    <span class="evaluate-work">
      <progress value={share} aria-label={t(stopped ? "status.stopped" : "evaluate.working")} />
      <Button
        label={t(stopped ? "action.resume" : "action.stop")}
        class="chip"
        onClick={() => onStop(!stopped)}
      />
    </span>
  );
}
