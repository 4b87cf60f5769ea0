/** What the lab is for, and three ways into it. It shrinks once she is under way. */

import { useEffect, useState } from "preact/hooks";
import { useLab, useTask } from "../../state/hooks";
import { isAtOpening, startHomework, startLearning, welcomeOf } from "../../state/welcome";
import { Button, Message } from "../../ui/widgets";
import { openerOf } from "../data/opener";

export function Welcome() {
  const lab = useLab();
  const { t } = lab.words;
  const { family } = lab.fit.setup.value;
  const { run, busy, error } = useTask();
  // Only by other data or by a step, and never by a drag on the picture, which would then move under her hand.
  const opening = welcomeOf(lab)?.opening;
  const moved = lab.scene.data !== opening?.data || (isAtOpening(lab) && lab.scene.step !== opening.step);
  const [underWay, setUnderWay] = useState(!isAtOpening(lab));
  useEffect(() => setUnderWay(moved || !isAtOpening(lab)), [family, lab.serial.value]);
  useEffect(() => {
    if (moved) setUnderWay(true);
  }, [moved]);
  if (!opening || lab.hides("welcome")) return null;
  const takesData = !lab.hides("data") && !lab.locks("data");
  return (
    <div class={underWay || lab.waiting ? "welcome small" : "welcome"}>
      <p>{t(`welcome.${family}`)}</p>
      <div class="ways">
        {!lab.hides("lessons") && (
          <Button
            label={t("welcome.learn")}
            class="first"
            aria-busy={busy}
            onClick={() => run(() => startLearning(lab))}
          />
        )}
        {takesData && <Button label={t("welcome.homework")} onClick={() => startHomework(lab)} />}
        {takesData && (
          <Button label={t("welcome.table")} title={t("welcome.table.help")} onClick={openerOf(lab).pick} />
        )}
      </div>
      <Message notice={error} />
    </div>
  );
}
