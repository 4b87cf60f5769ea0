/** An exercise as a page of code: its statement and hints above the editor, and its check below. */

import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import type { ExerciseStatement, Span } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { announce, setTally, tallyOf } from "../../state/results";
import { recall, remember } from "../../state/storage";
import { addStyles } from "../../styles";
import { Blocks, Spans } from "../../ui/Blocks";
import { Button, Message } from "../../ui/widgets";
import { CodeSheet } from "./CodeSheet";
import { ExerciseReport } from "./ExerciseReport";
import styles from "./exercise.css";
import type { CodePage } from "./pages";

addStyles(styles);

const tallyName = (name: string) => `exercise ${name}`;
const hintsSeen = (name: string) => Number(recall<number>(`hints ${name}`)) || 0;

/** The end of the downloaded file. */
const selfCheck = (name: string, lang: string) => `

if __name__ == "__main__":
    import melonlab

    print(melonlab.check("${name}", ${name}, lang="${lang}"))
`;

/** Every family's, each with its family's name. */
export function useExercisePages(onPassed?: () => void) {
  const lab = useLab();
  const { t } = lab.words;
  const { value, error } = useCall("exercises.statements", { lang: lab.lang.value }, "once");
  const pages = value?.exercises.map((exercise): CodePage & { family: string } => {
    const { name, family, title, stub } = exercise;
    const page = `exercise.${name}`;
    return {
      name: page,
      family,
      label: tallyOf(tallyName(name)).right > 0 ? `${title} ✓` : title,
      group: t("exercises.group"),
      action: t("exercises.check"),
      example: stub,
      about: <Statement key={name} exercise={exercise} />,
      below: <ExerciseReport name={name} page={page} text={lab.desk.textOf(page, stub)} />,
      script: async (text) => `${text.trimEnd()}\n${selfCheck(name, lab.lang.value)}`,
      ran: async () => (await recordVerdict(lab, name, value.slips)) && onPassed?.(),
    };
  });
  return { pages, error };
}

/** The verdict comes from her code's sandbox, so only a yes or no and a slip that we know go on to the host. */
async function recordVerdict(lab: Lab, name: string, known: string[]): Promise<boolean> {
  const verdict = await lab.client.call("exercises.verdict", { name }).catch(() => null);
  if (!verdict) return false; // the report says why
  const correct = verdict.passed === true;
  const { asked, right } = tallyOf(tallyName(name));
  setTally(tallyName(name), { asked: asked + 1, right: right + Number(correct) });
  announce(lab, {
    kind: "exercise",
    topic: name,
    step: 0,
    question: name,
    correct,
    attempts: asked + 1,
    hinted: hintsSeen(name) > 0,
    slips: known.filter((slip) => slip === verdict.slip),
  });
  return correct;
}

function Statement({ exercise: { name, task, formulas, hints } }: { exercise: ExerciseStatement }) {
  const { t } = useLab().words;
  const shown = useSignal(0);
  const more = shown.value < hints.length;
  const turn = () => {
    shown.value = more ? shown.value + 1 : 0;
    remember(`hints ${name}`, Math.max(hintsSeen(name), shown.value));
  };
  return (
    <div class="exercise-statement working">
      <p>
        <WithCode spans={task} />
      </p>
      <Blocks blocks={formulas} />
      <ol class="exercise-hints" aria-live="polite">
        {hints.slice(0, shown.value).map((hint, index) => (
          <li key={index}>
            <WithCode spans={hint} />
          </li>
        ))}
      </ol>
      <Button
        label={
          more
            ? t("exercises.hint", { number: shown.value + 1, count: hints.length })
            : t("exercises.no_hints")
        }
        onClick={turn}
      />
    </div>
  );
}

/** Code stands between backticks. */
function WithCode({ spans }: { spans: Span[] }) {
  return (
    <>
      {spans.map((span, index) => (
        <Fragment key={index}>
          {span.kind === "math" ? (
            <Spans spans={[span]} />
          ) : (
            span.text.split("`").map((piece, at) => (at % 2 ? <code key={at}>{piece}</code> : piece))
          )}
        </Fragment>
      ))}
    </>
  );
}

/** One exercise by itself, for a lesson. */
export function Exercise({ name, onPassed }: { name: string; onPassed(): void }) {
  const lab = useLab();
  const { pages, error } = useExercisePages(onPassed);
  const page = pages?.find((one) => one.name === `exercise.${name}`);
  if (!lab.code.available) return <p class="remark">{lab.words.t("exercises.in_notebook", { name })}</p>;
  return page ? <CodeSheet page={page} /> : <Message notice={error} />;
}
