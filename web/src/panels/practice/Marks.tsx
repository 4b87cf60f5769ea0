/** A marked class: what must be checked first, then the chart, and every student with her feedback. */

import { useEffect, useRef, useState } from "preact/hooks";
import { cssVariables, LIGHT } from "../../figures/theme";
import type { Chart, Document, Doubt, MarkedStudent, Marking } from "../../generated/messages";
import { classroomOf } from "../../state/classroom";
import { useLab, useTask } from "../../state/hooks";
import { Button, Dialog, Message } from "../../ui/widgets";
import type { MarksProps } from "./Marking";
import { Paper, printSheets } from "./Paper";
import { lastOf } from "./streams";

const MOST_DOUBTS = 100;
const MOST_STUDENTS = 1000;

export function Marks({ content, marking, marked, stale }: MarksProps) {
  const lab = useLab();
  const { t, tell } = lab.words;
  const [feedback, setFeedback] = useState<Document[] | null>(null);
  const { error, run } = useTask();
  const show = async (line: number) => {
    const { sheets } = await lastOf(
      lab.client.stream("homework.sheets", { content, marking, lines: [line] }),
    );
    setFeedback(sheets?.[0] ?? null);
  };
  const doubts = marked.students.flatMap((student) => student.doubts.map((doubt) => ({ student, doubt })));
  const box = useRef<HTMLElement>(null);
  // On a phone they lie below the choices.
  useEffect(() => void box.current?.firstElementChild?.scrollIntoView({ block: "nearest" }), [content]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section ref={box} class="marks" aria-label={t("homework.marks")} aria-busy={stale} tabIndex={0}>
      <h3 aria-live="polite">{marked.summary.map((said) => tell(said)).join(" ")}</h3>
      {marked.warnings.map((warning) => (
        <Message key={warning.key} notice={warning} warning />
      ))}
      <Message notice={error} />
      {doubts.length > 0 && (
        <ul class="doubts">
          {doubts.slice(0, MOST_DOUBTS).map(({ student, doubt }) => (
            <ToCheck
              key={[student.row, student.student, doubt.about, JSON.stringify(doubt.notice)].join()}
              {...{ student, doubt, marking }}
            />
          ))}
        </ul>
      )}
      <Rest shown={MOST_DOUBTS} all={doubts.length} />
      <Corrections marking={marking} rows={marked.rows} />
      <div class="tallies">
        {marked.charts.map((chart) => (
          <Tally key={chart.title} {...chart} />
        ))}
      </div>
      <table class="grid">
        <thead>
          <tr>
            {["student", "variant", "score", "slips"].map((head) => (
              <th key={head}>{t(`homework.head.${head}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {marked.students
            .slice(0, MOST_STUDENTS)
            .map(({ line, student, variant, score, slips, doubts }, place) => (
              <tr key={place}>
                <td>
                  {score === null ? (
                    student
                  ) : (
                    <Button
                      label={student || "?"}
                      class="textual"
                      title={t("homework.feedback_for", { student })}
                      disabled={stale}
                      onClick={() => run(() => show(line))}
                    />
                  )}
                </td>
                <td>{variant}</td>
                <td>
                  {score ?? "–"} {doubts.length > 0 && <span class="unsure">{t("homework.unsure")}</span>}
                </td>
                <td>{slips}</td>
              </tr>
            ))}
        </tbody>
      </table>
      <Rest shown={MOST_STUDENTS} all={marked.students.length} />
      {marked.notes.map((note) => (
        <p key={note.key} class="remark">
          {tell(note)}
        </p>
      ))}
      {feedback && <Feedback documents={feedback} onClose={() => setFeedback(null)} />}
    </section>
  );
}

function Rest({ shown, all }: { shown: number; all: number }) {
  const { t } = useLab().words;
  return all > shown ? <p class="remark">{t("homework.rest", { count: all - shown })}</p> : null;
}

/** Those that apply to the file's rows. The others wait, in case she has opened the wrong file. */
function Corrections({ marking, rows }: { marking: Marking; rows: string[] }) {
  const lab = useLab();
  const { t } = lab.words;
  const { corrections } = classroomOf(lab);
  const applied = corrections.value.filter(({ row }) => rows.includes(row));
  const lapsed = classroomOf(lab).lapsed(marking, rows).length;
  const undo = () => (corrections.value = corrections.value.filter((each) => each !== applied.at(-1)));
  return (
    <>
      {applied.length > 0 && (
        <div class="toolbar">
          <span class="remark">{t("homework.corrected", { count: applied.length })}</span>
          <Button label={t("homework.uncorrect")} onClick={undo} />
        </div>
      )}
      {lapsed > 0 && <p class="remark">{t("homework.lapsed", { count: lapsed })}</p>}
    </>
  );
}

/** She types what was meant, or leaves the row out. */
function ToCheck({
  student: { line, row, student, score },
  doubt,
  marking,
}: {
  student: MarkedStudent;
  doubt: Doubt;
  marking: Marking;
}) {
  const lab = useLab();
  const { t, tell } = lab.words;
  const [text, setText] = useState(doubt.likely);
  const correct = (about: string, text = "") => classroomOf(lab).correct({ row, about, text }, marking);
  const where = { line, student: student || "?", doubt: tell(doubt.notice) };
  const isAnswer = !["", "student", "variant"].includes(doubt.about);
  const kind = isAnswer ? "answer" : doubt.about;
  const usable = isAnswer || text !== "";
  const submit = () => usable && correct(doubt.about, text);
  return (
    <li class="message warning">
      <span>{t(line ? "homework.at_line" : "homework.of_student", where)}</span>
      {line > 0 && (
        <div class="toolbar">
          {!isAnswer && score !== null && (
            <span class="remark">{`${t("homework.head.score")} ${score}`}</span>
          )}
          {kind && (
            <>
              <input
                type="text"
                aria-label={t(`homework.meant.${kind}`)}
                placeholder={t(`homework.meant.${kind}`)}
                value={text}
                onInput={(event) => setText(event.currentTarget.value)}
                onKeyDown={(event) => event.key === "Enter" && !event.isComposing && submit()}
              />
              <Button
                label={t(isAnswer && !text ? "homework.no_mark" : `homework.use.${kind}`)}
                disabled={!usable}
                onClick={submit}
              />
            </>
          )}
          {!isAnswer && <Button label={t("homework.leave_out")} onClick={() => correct("")} />}
        </div>
      )}
    </li>
  );
}

function Tally({ title, most, bars }: Chart) {
  return (
    <table class="tally">
      <caption>{title}</caption>
      <tbody>
        {bars.map(({ label, count }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td class="track">
              <span style={{ width: `${(100 * count) / most}%` }} />
            </td>
            <td>{count}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Feedback({ documents, onClose }: { documents: Document[]; onClose: () => void }) {
  const lab = useLab();
  const { t } = lab.words;
  return (
    <Dialog title={t("homework.feedback")} onClose={onClose}>
      <div class="toolbar">
        <Button label={t("worksheet.print")} onClick={() => printSheets(lab, [documents])} />
      </div>
      <div class="feedback-paper" style={cssVariables(LIGHT)}>
        <Paper documents={documents} />
      </div>
    </Dialog>
  );
}
