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
import { Copyable } from "../share/Copyable";
import { isPart } from "../share/parts";
import { TAB_IDS } from "../tabs";
import { BookIndex } from "./Books";
import { isSolved } from "./progress";
import { WIDGET } from "./Stage";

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
  const refused = useSignal<Pick<LessonFile, "mistake" | "page"> | null>(null);
  const image = useSignal("");
  const attempt = (action: () => Promise<void>) => {
    [refused.value, image.value] = [null, ""];
    return action().catch((error) => (refused.value = { mistake: noticeOf(error), page: 0 }));
  };
  const open = async (file: File) => {
    const read = await lab.client.call("lessons.open_file", { content: await bytesOf(file) });
    refused.value = read.mistake ? read : firstWrongPart(lab, read.shows);
    if (read.lesson && !refused.value) begin(lab, read.lesson);
  };
  const carry = async (file: File) => {
    image.value = await lab.client.call("lessons.image_line", {
      name: file.name,
      content: await bytesOf(file),
    });
  };
  const save = async () => download("lesson.toml", await lab.client.call("lessons.example", {}));
  const { mistake, page } = refused.value ?? {};
  return (
    <div class="own-lesson">
      <div class="toolbar">
        <h3>{t("lessons.own")}</h3>
        <FileButton
          label={t("lessons.own.open")}
          name="lesson"
          onFile={(file) => attempt(() => open(file))}
        />
        <FileButton
          label={t("lessons.own.image")}
          accept="image/*"
          onFile={(file) => attempt(() => carry(file))}
        />
        <Button label={t("lessons.own.example")} class="quiet" onClick={() => attempt(save)} />
      </div>
      <Message notice={mistake}>{page ? <b>{t("lessons.own.page", { page })}</b> : null}</Message>
      {image.value && <Copyable name="lesson_image" text={`[images]\n${image.value}\n`} rows={3} />}
      <p class="remark">{t("lessons.own.help")}</p>
    </div>
  );
}

function firstWrongPart(lab: Lab, shows: string[][]) {
  const wrong = shows.map((names) => names.find((name) => name !== WIDGET && !isPart(lab, name)));
  const index = wrong.findIndex((name) => name !== undefined);
  if (index < 0) return null;
  const values = {
    name: (wrong[index] as string).slice(0, 60),
    names: [...new Set(TAB_IDS), "timeline"].join(", "),
  };
  return { mistake: { key: "error.lesson_part", values }, page: index + 1 };
}
