/** The Practice tab: the lab waits at the step on show while the student works out the next. */

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Exercise } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { record, setTally, tallyOf } from "../../state/results";
import { Worked } from "../Worked";
import { Message } from "../widgets";
import { Question } from "./Question";

export function Practice() {
  const lab = useLab();
  const { t } = lab.words;
  const skip = useSignal(false);
  /** The step that her answers led to, while she reads its working. */
  const taken = useSignal<{ step: number; choosing: boolean } | null>(null);
  const box = useRef<HTMLDivElement>(null);
  const step = lab.frame?.timeline.step;
  const reading = taken.value !== null && taken.value.step === lab.scene.step;
  const playing = lab.player.playing.value;
  const asks = reading || playing ? null : { lang: lab.lang.value, skip: skip.value };
  const { value, error } = useCall("practice.exercise", asks);
  const exercise = asks && value?.shown === step && !lab.fit.busy.value ? value : undefined;
  const latest = useRef<{ exercise: Exercise; key: string } | null>(null);
  const key = JSON.stringify([
    lab.fitKey.value,
    lab.scene.step,
    lab.scene.settings.pair,
    lab.scene.settings.followed,
  ]);
  // Choosing a row or a language asks again, and must not wipe what she has typed.
  if (exercise) latest.current = { exercise, key };
  const current = asks && latest.current?.key === key ? latest.current.exercise : undefined;

  useLayoutEffect(() => lab.player.pause(), []);
  useEffect(() => {
    if (!reading) taken.value = null;
  }, [reading]);

  const take = (target: number, choosing = false) => {
    box.current?.closest<HTMLElement>(".pane-body")?.focus({ preventScroll: true });
    lab.goTo(target);
    skip.value = false;
    taken.value = { step: target, choosing };
  };

  return (
    <div ref={box} class={current?.target === null ? "practice" : "practice under-way"}>
      <Message notice={error} />
      {reading && step === lab.scene.step && (
        <Taken choosing={Boolean(taken.value?.choosing)} onward={() => (taken.value = null)} />
      )}
      {current?.target === null && (
        <div class="invitation">
          <p>{t("practice.invitation")}</p>
          <p class="remark">{t("practice.ended")}</p>
          <button type="button" class="primary" onClick={() => lab.goTo(current.first)}>
            {t("practice.begin")}
          </button>
          <Score />
        </div>
      )}
      {current && current.target !== null && (
        <Questions
          key={`${key}${current.target}`}
          exercise={current}
          skip={skip.value}
          onSkip={() => (skip.value = true)}
          take={(choosing) => take(current.target as number, choosing)}
        />
      )}
    </div>
  );
}

interface QuestionsProps {
  exercise: Exercise;
  skip: boolean;
  onSkip: () => void;
  take: (choosing?: boolean) => void;
}

function Questions({ exercise, skip, onSkip, take }: QuestionsProps) {
  const lab = useLab();
  const { t } = lab.words;
  const place = useSignal(0);
  const head = useRef<HTMLDivElement>(null);
  const { questions, target } = exercise;
  const [index, asked] = [place.value, questions[place.value]];
  const more = index + 1 < questions.length;
  useEffect(() => {
    // The keyboard follows the questions, but is never taken from elsewhere.
    const pane = head.current?.closest(".pane-body");
    pane?.scrollTo(0, 0);
    if (index > 0 || pane?.matches(":focus-within")) pane?.querySelector("input")?.focus();
  }, [index]);
  const onward = (
    <button type="button" class="primary" onClick={() => (more ? place.value++ : take())}>
      {t(more ? "practice.next_question" : "practice.reveal")}
    </button>
  );
  return (
    <>
      <div ref={head} class="toolbar practice-head">
        <h3>
          {asked
            ? t("practice.place", { number: index + 1, count: questions.length })
            : t("practice.nothing")}
        </h3>
        {!asked && onward}
        {exercise.can_choose && !lab.hides("choose-split") && !lab.locks("choose-split") && (
          <button type="button" class="quiet" onClick={() => take(true)}>
            {t("practice.own_split")}
          </button>
        )}
        {exercise.can_skip && (
          <button type="button" class="quiet" onClick={onSkip}>
            {t("practice.skip")}
          </button>
        )}
        <Score />
      </div>
      {asked && (
        <Question
          key={`${index}${asked.name}`}
          asked={asked}
          mark={(typed, chosen) =>
            lab.client.call("practice.mark", { lang: lab.lang.value, skip, index, typed, chosen })
          }
          onSettled={(outcome) =>
            record(lab, {
              kind: "practice",
              topic: lab.scene.model,
              step: target ?? 0,
              question: asked.name,
              ...outcome,
            })
          }
        >
          {onward}
        </Question>
      )}
    </>
  );
}

/** The step that she has just worked out, in full. A split can be made her own way there. */
function Taken({ choosing, onward }: { choosing: boolean; onward: () => void }) {
  const { t } = useLab().words;
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const pane = head.current?.closest<HTMLElement>(".pane-body");
    pane?.scrollTo(0, 0);
    head.current?.querySelector("button")?.focus({ preventScroll: true });
    if (!choosing || !pane) return;
    const observer = new MutationObserver(() => {
      const chooser = pane.querySelector<HTMLElement>(".tree-choose select");
      if (chooser) observer.disconnect();
      chooser?.focus();
    });
    observer.observe(pane, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  const goOn = () => {
    head.current?.closest<HTMLElement>(".pane-body")?.focus({ preventScroll: true });
    onward();
  };
  return (
    <>
      <div ref={head} class="toolbar practice-head">
        <h3>{t("practice.taken")}</h3>
        <button type="button" class="primary" onClick={goOn}>
          {t("practice.go_on")}
        </button>
      </div>
      <Worked />
    </>
  );
}

function Score() {
  const lab = useLab();
  const { t } = lab.words;
  const { model } = lab.scene;
  const tally = tallyOf(model);
  if (!tally.asked) return null;
  return (
    <span class="tally remark" title={t("practice.tally.help")}>
      {t("practice.tally", { ...tally })}
      <button type="button" class="quiet" onClick={() => setTally(model, { asked: 0, right: 0 })}>
        {t("practice.forget")}
      </button>
    </span>
  );
}
