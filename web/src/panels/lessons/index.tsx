/** Guided lessons: the dialog that lists them, and the panel beside the scene. */

import { useLab } from "../../state/hooks";
import { placeIn } from "../../state/lesson";
import { addStyles } from "../../styles";
import { Messages } from "../Messages";
import { BookNotes } from "./Books";
import styles from "./lessons.css";
import { Lesson } from "./Page";
import staging from "./stage.css";

export { LessonsDialog } from "./Contents";
export { LessonStage } from "./Stage";

addStyles(styles);
addStyles(staging);

export function LessonPanel() {
  const lab = useLab();
  const place = placeIn(lab.options.value);
  // A book's notes are about the numbers in the working.
  const noted = !(lab.stagedPage.value && lab.hides("worked"));
  return (
    <>
      {place && <Lesson place={place}>{lab.stagedPage.value && <Messages />}</Lesson>}
      {noted && <BookNotes folded={place !== null} />}
    </>
  );
}
