/** The worked step or the fit's result, and above it the working for whatever is chosen. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { familyOf } from "../families";
import type { Document } from "../generated/messages";
import { useCall, useLab } from "../state/hooks";
import { OPENING } from "../state/opening";
import { Sheet } from "../ui/Sheet";
import { IconButton, Message } from "../ui/widgets";
import { ResultSheet, ToResult } from "./Result";

export function ChosenSheet({ document }: { document: Document }) {
  const lab = useLab();
  return (
    <Sheet document={document}>
      <IconButton icon="close" label={lab.words.t("worked.unchoose")} onClick={() => lab.choose(null)} />
    </Sheet>
  );
}

/** Until Python has answered, the opening's. */
export function useWorked(stepShown = true) {
  const lab = useLab();
  const lang = lab.lang.value;
  const { value, error } = useCall("scene.worked", { lang, step_shown: stepShown });
  return { worked: value ?? (lab.fit.revision.value === 0 ? OPENING.worked[lang] : undefined), error };
}

export function StepSheet({ document, children }: { document: Document; children?: ComponentChildren }) {
  const lab = useLab();
  const { StepTools } = familyOf(lab);
  return (
    <Sheet document={document}>
      {StepTools && lab.frame && <StepTools picture={lab.frame.picture as never} />}
      {children}
    </Sheet>
  );
}

/** With `concludes`, the end of the fit shows as a result. */
export function Worked({ concludes = false }: { concludes?: boolean }) {
  const lab = useLab();
  const atResult = concludes && lab.outcome !== null;
  const steerable = !lab.hides("timeline") && !lab.locks("timeline");
  // With no timeline to reach it by, the last step stays as well.
  const stepShown = !atResult || !steerable || Boolean(lab.frame?.keeps_step);
  const { worked, error } = useWorked(stepShown);
  const box = useRef<HTMLDivElement>(null);
  // Another step, or another choice, is read from its start.
  const titles = JSON.stringify([atResult || worked?.step.title, worked?.focus?.title]);
  useLayoutEffect(() => box.current?.parentElement?.scrollTo(0, 0), [titles]);
  return (
    <div ref={box} class="worked">
      <Message notice={error} />
      {worked?.focus && (
        <div class="chosen-sheet">
          <ChosenSheet document={worked.focus} />
        </div>
      )}
      {atResult && <ResultSheet steerable={steerable} />}
      {worked && stepShown && (
        <StepSheet document={worked.step}>{concludes && steerable && <ToResult />}</StepSheet>
      )}
      {worked && (stepShown || worked.focus) && <p class="remark">{lab.words.t("worked.rounding")}</p>}
    </div>
  );
}
