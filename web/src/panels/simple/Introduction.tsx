/** The working of an opening's first step, cut to what needs no lesson. */

import { useState } from "preact/hooks";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { OPENING } from "../../state/opening";
import { isAtOpening, welcomeOf } from "../../state/welcome";
import { Sheet } from "../../ui/Sheet";
import { Button, Message } from "../../ui/widgets";

export function needsIntroduction(lab: Lab): boolean {
  return (
    isAtOpening(lab) && lab.scene.step === welcomeOf(lab)?.opening.step && !lab.focus && !lab.hides("welcome")
  );
}

export function Introduction() {
  const lab = useLab();
  const { t } = lab.words;
  const lang = lab.lang.value;
  const [whole, setWhole] = useState(false);
  const { value, error } = useCall("scene.worked", { lang });
  const step = (value ?? (lab.fit.revision.value === 0 ? OPENING.worked[lang] : undefined))?.step;
  const places = welcomeOf(lab)?.opening_blocks ?? [];
  return (
    <div class="worked first-step">
      <p class="introduction">{t(`welcome.${lab.fit.setup.value.family}.picture`)}</p>
      <Message notice={error} />
      {step && (
        <>
          <Sheet
            document={
              whole ? step : { ...step, blocks: places.flatMap((place) => step.blocks.at(place) ?? []) }
            }
          />
          <Button
            label={t(whole ? "welcome.less" : "welcome.all_working")}
            class="textual"
            aria-expanded={whole}
            onClick={() => setWhole(!whole)}
          />
        </>
      )}
    </div>
  );
}
