/** A page's question. A wrong answer earns the hint, and a right one the explanation. */

import { useSignal } from "@preact/signals";
import { useEffect, useId, useRef } from "preact/hooks";
import { noticeOf } from "../../engine/client";
import type { Calls, LessonPage, LessonQuestion, Notice } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Button, Message } from "../../ui/widgets";
import { asksAgain } from "../practice/Question";
import { Phrases, plain } from "./Prose";
import { record } from "./progress";

type Outcome = Calls["lessons.mark"]["result"] | "shown";

export function Question({ page, question }: { page: LessonPage; question: LessonQuestion }) {
  const lab = useLab();
  const { t } = lab.words;
  const id = useId();
  const given = useSignal<string | number>("");
  const problem = useSignal<Notice | null>(null);
  const attempts = useRef(0);
  // A verdict is about the answer as it was then. If the scene changes that, the question is open again.
  const marked = useSignal<{ outcome: Outcome; of: string } | null>(null);
  const expected = JSON.stringify(question.answer);
  const outcome = marked.value?.of === expected ? marked.value.outcome : null;
  const settled = outcome === "right" || outcome === "shown";

  const check = async (answer: string | number) => {
    given.value = answer;
    problem.value = null;
    try {
      await lab.fit.idle();
      const found = await lab.client.call("lessons.mark", {
        lesson: page.lesson,
        number: page.number,
        answer,
      });
      if (!settled && !asksAgain(found)) record(lab, page, found === "right", ++attempts.current);
      marked.value = { outcome: found, of: expected };
    } catch (error) {
      [problem.value, marked.value] = [noticeOf(error), null];
    }
  };
  const submit = (event: Event) => {
    event.preventDefault();
    void check(given.value);
  };
  const reveal = () => {
    given.value = question.right ?? plain(question.answer);
    marked.value = { outcome: "shown", of: expected };
  };
  const feedback = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (marked.value) feedback.current?.scrollIntoView({ block: "nearest" });
  }, [marked.value]);

  return (
    <div class="lesson-question">
      <p id={id}>
        <b>{t("lessons.question")}</b> <Phrases spans={question.text} />
      </p>
      {question.choices.length > 0 ? (
        <fieldset class="lesson-choices" aria-labelledby={id}>
          {question.choices.map((spans, index) => (
            <button
              key={index}
              type="button"
              aria-pressed={given.value === index}
              onClick={() => check(index)}
            >
              <Phrases spans={spans} />
            </button>
          ))}
        </fieldset>
      ) : (
        // Not a form, which a sandboxed frame may not submit.
        <div class="toolbar">
          <input
            type="text"
            aria-label={t("lessons.answer")}
            aria-describedby={id}
            placeholder={t("lessons.answer")}
            autocomplete="off"
            spellcheck={false}
            value={given.value}
            onInput={(event) => (given.value = event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.isComposing && submit(event)}
          />
          <Button label={t("lessons.check")} onClick={submit} />
        </div>
      )}
      <Message notice={problem.value} />
      <div ref={feedback} class="lesson-feedback" role="status" data-outcome={outcome}>
        {outcome && (
          <p>
            {outcome !== "shown" && <b>{t(`practice.${outcome}`)} </b>}
            {!asksAgain(outcome) && <Phrases spans={settled ? question.why : question.hint} />}
          </p>
        )}
        {(outcome || lab.presenting.value) && !settled && (
          <Button label={t("lessons.reveal")} class="quiet" hidden={!outcome} data-cue onClick={reveal} />
        )}
      </div>
    </div>
  );
}
