/** Which questions have been answered. Each page has a tally of its own, among those of practice. */

import type { LessonPage } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { announce, setTally, tallyOf } from "../../state/results";
import { plain } from "./Prose";

const tallyName = (topic: string, page: number) => `lesson ${topic} ${page}`;

export function isSolved(topic: string, page: number): boolean {
  return tallyOf(tallyName(topic, page)).right > 0;
}

export function markSolved({ topic, number }: LessonPage): void {
  setTally(tallyName(topic, number), { asked: 1, right: 1 });
}

export function record(lab: Lab, page: LessonPage, correct: boolean, attempts: number) {
  const { topic, number, title } = page;
  if (correct) markSolved(page);
  announce(lab, { kind: "lesson", topic, step: number, question: plain(title), correct, attempts });
}
