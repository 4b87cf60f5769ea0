/** Which page of which lesson a lab has open. */

import { batch } from "@preact/signals";
import type { Draft } from "../generated/messages";
import type { Lab } from "./lab";
import type { Fields } from "./links";

export interface Place {
  /** A built-in lesson's name, or the packed text of someone's own. */
  lesson: string;
  /** From 1. */
  page: number;
}

export function placeIn({ lesson, page }: Fields): Place | null {
  return lesson ? { lesson, page: Number.parseInt(page ?? "", 10) || 1 } : null;
}

/** Python puts the page's scene in place of these two fields, and lays the others over it. */
function fieldsOf({ lesson, page }: Place): Fields {
  return { lesson, page: String(page) };
}

/** Turn to a page, and open its scene. */
export function openPage(lab: Lab, place: Place, over?: Fields): void {
  const goesOn = lab.options.peek().lesson === place.lesson;
  batch(() => {
    lab.present(fieldsOf(place));
    lab.load({ typed: { ...fieldsOf(place), ...over } }, { goesOn, detour: true });
    lab.touched.value = true;
  });
}

/** The labs whose reader has just turned a page, so that the focus is to follow once it is written. */
export const focusFollows = new WeakSet<Lab>();

/** As `openPage`, for the reader's own move to another page, which sets its stage afresh. */
export function turnTo(lab: Lab, place: Place, over?: Fields): void {
  focusFollows.add(lab);
  lab.note("whole_lab");
  openPage(lab, place, over);
}

/** Turn one page forwards or backwards. False if no lesson is open, or it has no page that way. */
export function turnLesson(lab: Lab, direction: 1 | -1): boolean {
  const [place, shown] = [placeIn(lab.options.peek()), lab.lessonPage.peek()];
  if (!place || shown?.lesson !== place.lesson) return false;
  const page = place.page + direction;
  if (page < 1 || page > shown.pages) return false;
  turnTo(lab, { ...place, page });
  return true;
}

export function closeLesson(lab: Lab): void {
  lab.present({ lesson: "", page: "" });
  lab.note("whole_lab");
  lab.history.amend(lab.entry());
}

/** Leave any lesson for another scene. Undo comes back to it. */
export function leaveFor(lab: Lab, typed: Fields): void {
  lab.present({ lesson: "", page: "" });
  lab.load({ typed }, { detour: true });
  lab.touched.value = true;
}

/** Follow a change of the options `lesson` and `page` that came from outside. */
export function followLesson(lab: Lab, options: Fields): void {
  const [asked, open] = [placeIn(options), placeIn(lab.options.peek())];
  if (asked?.lesson === open?.lesson && asked?.page === open?.page) return;
  if (asked) openPage(lab, asked);
  else closeLesson(lab);
}

/** A link or an element that names a lesson, and no scene of its own, means the scene of that page. */
export function withinLesson(draft: Draft, options: Fields): Draft {
  const place = placeIn(options);
  const { typed = {}, ...parts } = draft;
  const ownScene = Object.keys(parts).length > 0 || typed.model || typed.data;
  if (!place || ownScene) return draft;
  const namesTab = Object.keys(typed).some((name) => name.endsWith("_tab")); // which the page may not show
  return { typed: { ...fieldsOf(place), ...typed }, ...(namesTab && { notes: { whole_lab: true } }) };
}
