/** The worked step or the fit's result, and above it the working for whatever is chosen. */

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

/** With `concludes`, the end of the fit shows as a result. */
export function Worked({ concludes = false }: { concludes?: boolean }) {
  const lab = useLab();
  const lang = lab.lang.value;
  const atResult = concludes && lab.outcome !== null;
  const steerable = !lab.hides("timeline") && !lab.locks("timeline");
  // With no timeline to reach it by, the last step stays as well.
  const stepShown = !atResult || !steerable || Boolean(lab.frame?.keeps_step);
  const { value, error } = useCall("scene.worked", { lang, step_shown: stepShown });
  const worked = value ?? (lab.fit.revision.value === 0 ? OPENING.worked[lang] : undefined);
  const { StepTools } = familyOf(lab);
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
        <Sheet document={worked.step}>
          {StepTools && lab.frame && <StepTools picture={lab.frame.picture as never} />}
          {concludes && steerable && <ToResult />}
        </Sheet>
      )}
      {worked && (stepShown || worked.focus) && <p class="remark">{lab.words.t("worked.rounding")}</p>}
    </div>
  );
}
