/** The dialog: the lessons by course, the index of the books, and a lecturer's own file. */

import { useSignal } from "@preact/signals";
import { noticeOf } from "../../engine/client";
import type { LessonEntry, LessonFile } from "../../generated/messages";
import { bytesOf, download } from "../../state/files";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { turnTo } from "../../state/lesson";
import { FileButton } from "../../ui/FileButton";
import { Button, Dialog, Message, Segments } from "../../ui/widgets";
import { BookIndex } from "./Books";
import { isSolved } from "./progress";

function begin(lab: Lab, lesson: string): void {
  lab.dialog.value = null;
  turnTo(lab, { lesson, page: 1 });
}

export function LessonsDialog() {
  const { t } = useLab().words;
  const view = useSignal("lessons");
  return (
    <Dialog title={t("action.lessons")} wide>
      <div class="toolbar">
        <Segments
          label={t("action.lessons")}
          options={["lessons", "books"].map((name) => [name, t(`lessons.tab.${name}`)])}
          value={view.value}
          onChange={(name) => (view.value = name)}
        />
      </div>
      {view.value === "books" ? <BookIndex /> : <Courses />}
    </Dialog>
  );
}

function Courses() {
  const lab = useLab();
  const { t } = lab.words;
  const { value: lessons, error } = useCall("lessons.contents", { lang: lab.lang.value }, "once");
  if (!lessons) return error ? <Message notice={error} /> : <p class="empty">{t("status.loading")}</p>;
  return (
    <>
      <p class="remark">{t("lessons.intro")}</p>
      <div class="lesson-lists">
        {[...new Set(lessons.map(({ course }) => course))].map((course) => (
          <div key={course}>
            <h3>{t(`lessons.course.${course}`)}</h3>
            <ul>
              {lessons
                .filter((lesson) => lesson.course === course)
                .map((lesson) => (
                  <Entry key={lesson.name} lesson={lesson} />
                ))}
            </ul>
          </div>
        ))}
      </div>
      <OwnLesson />
    </>
  );
}

function Entry({ lesson: { name, title, summary, pages } }: { lesson: LessonEntry }) {
  const lab = useLab();
  const solved = Array.from({ length: pages }, (_, index) => isSolved(name, index + 1));
  const label = lab.words.t("lessons.solved", { solved: solved.filter(Boolean).length, questions: pages });
  return (
    <li>
      <button type="button" data-lesson={name} onClick={() => begin(lab, name)}>
        <b>{title}</b>
        <span class="remark">{summary}</span>
        <span class="lesson-progress" role="img" aria-label={label} title={label}>
          {solved.map((done, index) => (
            <i key={index} class={done ? "solved" : undefined} />
          ))}
        </span>
      </button>
    </li>
  );
}

function OwnLesson() {
  const lab = useLab();
  const { t } = lab.words;
  const refused = useSignal<Omit<LessonFile, "lesson"> | null>(null);
  const attempt = (action: () => Promise<void>) =>
    action().catch((error) => (refused.value = { mistake: noticeOf(error), page: 0 }));
  const open = async (file: File) => {
    const content = await bytesOf(file);
    const { lesson, ...rest } = await lab.client.call("lessons.open_file", { content });
    if (lesson) begin(lab, lesson);
    else refused.value = rest;
  };
  const save = async () => download("lesson.toml", await lab.client.call("lessons.example", {}));
  const { mistake, page } = refused.value ?? {};
  return (
    <div class="own-lesson">
      <div class="toolbar">
        <h3>{t("lessons.own")}</h3>
        <FileButton label={t("lessons.own.open")} onFile={(file) => attempt(() => open(file))} />
        <Button label={t("lessons.own.example")} class="quiet" onClick={() => attempt(save)} />
      </div>
      <Message notice={mistake}>{page ? <b>{t("lessons.own.page", { page })}</b> : null}</Message>
      <p class="remark">{t("lessons.own.help")}</p>
    </div>
  );
}
