/** One page of a lesson: its text, the thing to try, and its question. */

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { LessonPage } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { closeLesson, focusFollows, openPage, type Place, turnTo } from "../../state/lesson";
import { InsetView } from "../../ui/Blocks";
import { Setting } from "../../ui/Control";
import { Button, IconButton, Message } from "../../ui/widgets";
import { Exercise } from "../code/ExercisePage";
import { Passages, Phrases } from "./Prose";
import { markSolved } from "./progress";
import { Question } from "./Question";
import { OtherPanes, WIDGET } from "./Stage";

const AFTER_A_LESSON = "[data-dialog=lessons], .pane-body";

/** The place as it was when Python last answered, so that a new page never shows the old scene's numbers. */
function useReached(place: Place): Place {
  const revision = useLab().fit.revision.value;
  const reached = useRef({ place, revision });
  if (reached.current.revision !== revision) reached.current = { place, revision };
  return reached.current.place;
}

/** `children` stay in sight at the foot of the text. */
export function Lesson({ place, children }: { place: Place; children?: ComponentChildren }) {
  const lab = useLab();
  const { t } = lab.words;
  const { lesson, page: number } = useReached(place);
  const { value: page, error, running } = useCall("lessons.page", { lesson, number, lang: lab.lang.value });
  const section = useRef<HTMLElement>(null);
  const key = page && `${page.number} ${page.lesson}`;
  useLayoutEffect(() => {
    lab.lessonPage.value = page ?? null;
    return () => (lab.lessonPage.value = null);
  }, [key]);
  useEffect(() => {
    section.current?.parentElement?.scrollTo(0, 0);
    if (!key || !focusFollows.delete(lab)) return; // a lab that is only starting must not move its host's page
    section.current?.querySelector("h3")?.focus({ preventScroll: true });
    section.current?.querySelector(".lesson-head")?.scrollIntoView({ block: "nearest" });
  }, [key]);
  const whole = Boolean(lab.notes.value.whole_lab);
  const close = () => {
    closeLesson(lab);
    // The button goes with the lesson, and the focus would fall back to the top of the host's page.
    requestAnimationFrame(() => lab.host.shadowRoot?.querySelector<HTMLElement>(AFTER_A_LESSON)?.focus());
  };
  return (
    <section
      ref={section}
      class="lesson"
      aria-label={t("lessons.panel")}
      aria-busy={!page && running}
      data-page={page?.number}
    >
      <div class="lesson-head">
        <h2>{page?.lesson_title ?? t("lessons.panel")}</h2>
        {page && page.show.length > 0 && !lab.options.value.show && (
          <Button
            label={t("lessons.whole_lab")}
            class="quiet"
            aria-pressed={whole}
            onClick={() => lab.note("whole_lab", !whole)}
          />
        )}
        <IconButton icon="close" label={t("lessons.close")} onClick={close} />
      </div>
      {!lab.fit.problem.value && <Message notice={error} />}
      {page && <Content key={key} page={page} />}
      <div class="lesson-foot">
        {children}
        {page && <Turning page={page} />}
      </div>
    </section>
  );
}

function Content({ page }: { page: LessonPage }) {
  const lab = useLab();
  const { t } = lab.words;
  const place = { lesson: page.lesson, page: page.number };
  const names = page.missing.slice(0, 3).join(", ");
  const strayed = page.elsewhere ? "lessons.elsewhere" : names && "lessons.missing";
  // A clicker presses "Show me", unless the lecturer has tried it herself.
  const scene = JSON.stringify(lab.scene);
  const untried = useRef(scene).current === scene;
  const question = page.question && <Question page={page} question={page.question} />;
  // Trying would change the numbers of a sum, or give its answer.
  const asksFirst = lab.presenting.value && page.question?.choices.length === 0;
  return (
    <div class="lesson-text">
      <h3 tabIndex={-1}>
        <Phrases spans={page.title} />
      </h3>
      {strayed && !lab.fit.busy.value && <Message notice={{ key: strayed, values: { names } }} quiet />}
      <Passages blocks={page.blocks} />
      {page.exercise && <Exercise name={page.exercise} onPassed={() => markSolved(page)} />}
      {asksFirst && question}
      <div
        class="lesson-try"
        hidden={Boolean(page.exercise) && page.task.length + page.controls.length === 0}
      >
        {page.task.length > 0 && (
          <p>
            <b>{t("lessons.try")}</b> <Phrases spans={page.task} />
          </p>
        )}
        {page.widget && !lab.shown.value.includes(WIDGET) && <InsetView name={page.widget} />}
        {page.controls.map((name) => (
          <Setting key={name} name={name} />
        ))}
        <div class="toolbar">
          {Object.keys(page.tried).length > 0 && (
            <Button
              label={t("lessons.show_me")}
              data-cue={untried || undefined}
              onClick={() => openPage(lab, place, page.tried)}
            />
          )}
          <Button label={t("lessons.reset")} class="quiet" onClick={() => openPage(lab, place)} />
        </div>
      </div>
      {lab.stagedPage.value && !lab.presenting.value && <OtherPanes inText />}
      {!asksFirst && question}
    </div>
  );
}

function Turning({ page }: { page: LessonPage }) {
  const lab = useLab();
  const { t } = lab.words;
  const { lesson, number, pages, following } = page;
  const turn = (to: Place) => turnTo(lab, to);
  const onward = (): [string, () => unknown] | undefined => {
    if (number < pages) return [t("lessons.next"), () => turn({ lesson, page: number + 1 })];
    if (lab.hides("lessons")) return undefined;
    if (following) return [t("lessons.next_lesson"), () => turn({ lesson: following, page: 1 })];
    return [t("lessons.all"), () => (lab.dialog.value = "lessons")];
  };
  const [label, go] = onward() ?? [t("lessons.next")];
  return (
    <div class="lesson-turning">
      <Button
        label={t("lessons.back")}
        disabled={number === 1}
        onClick={() => turn({ lesson, page: number - 1 })}
      />
      <span class="remark">{t("lessons.page", { page: number, pages })}</span>
      <Button label={label} class="primary" disabled={!go} onClick={go} />
    </div>
  );
}
