/** The working of an opening, cut to what needs no lesson, with a word at its start and its end. */

import { useState } from "preact/hooks";
import type { Document } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { isAtOpening, welcomeOf } from "../../state/welcome";
import { Sheet } from "../../ui/Sheet";
import { Button, Message } from "../../ui/widgets";
import { useWorked, Worked } from "../Worked";

type Blocks = Document["blocks"];

export function needsIntroduction(lab: Lab): boolean {
  return isAtOpening(lab) && lab.scene.step !== null && !lab.focus && !lab.hides("welcome");
}

export function Introduction() {
  const lab = useLab();
  const { opening, opening_blocks: places = [], step_blocks: ids = [] } = welcomeOf(lab) ?? {};
  const { step, last, endless } = lab.frame?.timeline ?? {};
  const [first, done] = [step === opening?.step, step === last && !endless];
  const word = `welcome.${lab.fit.setup.value.family}.${first ? "picture" : "end"}`;
  const atFirst = (blocks: Blocks) => places.flatMap((place) => blocks.at(place) ?? []);
  const later = (blocks: Blocks) =>
    blocks.filter((block) => block.kind === "result" || ids.includes(block.id ?? ""));
  return (
    <>
      {(first || done) && lab.words.has(word) && <p class="introduction">{lab.words.t(word)}</p>}
      {first || (ids.length > 0 && !done) ? <Gist of={first ? atFirst : later} /> : <Worked concludes />}
    </>
  );
}

function Gist({ of }: { of: (blocks: Blocks) => Blocks }) {
  const lab = useLab();
  const [whole, setWhole] = useState(false);
  const { worked, error } = useWorked();
  const step = worked?.step;
  return (
    <div class="worked gist">
      <Message notice={error} />
      {step && (
        <>
          <Sheet document={whole ? step : { ...step, blocks: of(step.blocks) }} />
          <Button
            label={lab.words.t(whole ? "welcome.less" : "welcome.all_working")}
            class="textual"
            aria-expanded={whole}
            onClick={() => setWhole(!whole)}
          />
        </>
      )}
    </div>
  );
}
