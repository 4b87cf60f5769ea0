/** The words of a lecture: a step's working, the result, or a lesson's page. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Document, Slide } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { placeIn } from "../../state/lesson";
import type { Block } from "../../ui/Blocks";
import { formulas } from "../../ui/katex";
import { Sheet } from "../../ui/Sheet";
import { Message } from "../../ui/widgets";
import { Lesson } from "../lessons/Page";
import { Messages } from "../Messages";
import { ResultSheet } from "../Result";
import { viewsOf } from "../simple/views";
import { ChosenSheet, StepSheet } from "../Worked";
import type { Clicker } from "./clicker";
import { Reveal } from "./Reveal";

/** A clicker cannot open a table's row, so in the first step the first row is worked out ahead of its table. */
function withExample(document: Document, lead: string): Document {
  const blocks = document.blocks.flatMap((block): Block[] => {
    const example = block.kind === "grid" ? block.rows[0]?.details : undefined;
    return example
      ? [{ kind: "paragraph", spans: [{ kind: "text", text: lead }] }, ...example, block]
      : [block];
  });
  return { ...document, blocks };
}

/** On paper the winner's curve stands by the table. Aloud, it waits for the sentence that names the winner. */
function withWinnerNamedFirst(document: Document): Document {
  const [first, second] = document.blocks.filter(({ answers }) => answers);
  if (first?.kind !== "inset" || !second) return document;
  const blocks = document.blocks.filter((block) => block !== second);
  return { ...document, blocks: blocks.toSpliced(blocks.indexOf(first), 0, second) };
}

function spoken({ step, worked }: Slide, lead: string): Document {
  const document = withWinnerNamedFirst(worked.step);
  return step === 0 ? withExample(document, lead) : document;
}

export function Script({ clicker }: { clicker: Clicker }) {
  const lab = useLab();
  const [place, page] = [placeIn(lab.options.value), lab.lessonPage.value];
  const { value, error } = useCall("lecture.slide", { lang: lab.lang.value, concludes: !place });
  const slide = clicker.slide.value;
  useLayoutEffect(() => void clicker.take(value ?? null), [value]);

  const tab = lab.frame ? viewsOf(lab, "worked").shown : undefined;
  const working = tab?.id === "worked" ? slide : null;
  const atResult = working?.unanswered === null;
  const aside = place ? null : working?.worked.focus;

  const [resultWritten, setResultWritten] = useState(false);
  const written =
    !lab.frame ||
    error !== undefined ||
    (clicker.isCurrent &&
      (!atResult || resultWritten) &&
      slide?.ids.fit === lab.fit.setup.value.ids.fit &&
      slide.focus === (lab.focus ?? ""));
  const turned = !place || (page?.lesson === place.lesson && page.number === place.page);
  const ready = written && turned && !lab.fit.busy.value && formulas.value.phase !== "loading";
  const subject = place ? [page?.lesson, page?.number] : [slide?.step, atResult, lab.scene.model, tab?.id];
  return (
    <div class={clicker.withholds ? "reading untold" : "reading"}>
      {aside && (
        <Reveal
          clicker={clicker}
          subject={JSON.stringify(aside.title)}
          ready={ready}
          onEnd={() => lab.choose(null)}
        >
          <ChosenSheet document={aside} />
        </Reveal>
      )}
      <Reveal
        clicker={clicker}
        subject={JSON.stringify(subject)}
        ready={ready}
        paused={Boolean(aside)}
        onTold={(told) => clicker.tell(told || !working)}
      >
        {place && <Lesson place={place} />}
        {/* A lesson may cause a warning on purpose, which must not then squeeze its picture. */}
        {place && <Messages />}
        <Message notice={error} />
        {place && working?.worked.focus && <Sheet document={working.worked.focus} />}
        {atResult && <ResultSheet steerable={false} onWritten={setResultWritten} />}
        {working && !atResult && <StepSheet document={spoken(working, lab.words.t("lecture.example"))} />}
        {tab && tab.id !== "worked" && <tab.View picture={lab.frame?.picture as never} />}
      </Reveal>
    </div>
  );
}
