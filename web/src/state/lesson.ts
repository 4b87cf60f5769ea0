/** Which page of which lesson a lab has open. */

import { type Signal, signal, untracked } from "@preact/signals";
import type { Draft } from "../generated/messages";
import type { Lab } from "./lab";
import type { Fields } from "./links";

export interface Place {
  /** A built-in lesson's name, or the packed text of someone's own. */
  lesson: string;
  /** From 1. */
  page: number;
}

const places = new WeakMap<Lab, Signal<Place | null>>();

export function placeOf(lab: Lab): Signal<Place | null> {
  const place = places.get(lab) ?? signal(null);
  places.set(lab, place);
  return place;
}

/** Python puts the page's scene in place of these two fields, and lays the others over it. */
function draftAt({ lesson, page }: Place, over: Fields = {}): Draft {
  return { typed: { lesson, page: String(page), ...over } };
}

/** Turn to a page, and open its scene. */
export function openPage(lab: Lab, place: Place, over?: Fields): void {
  placeOf(lab).value = place;
  lab.load(draftAt(place, over));
}

/** A link or an element that names a lesson, and no scene of its own, means the scene of that page. */
export function withinLesson(lab: Lab, draft: Draft): Draft {
  const place = placeOf(lab).peek();
  const { typed = {}, ...parts } = draft;
  const ownScene = Object.keys(parts).length > 0 || typed.model || typed.data;
  return place && !ownScene ? draftAt(place, typed) : draft;
}

export function followLesson(lab: Lab, lesson: string | undefined, page: string | undefined): void {
  untracked(() => {
    const open = placeOf(lab);
    const asked = lesson ? { lesson, page: Number.parseInt(page ?? "", 10) || 1 } : null;
    if (asked?.lesson === open.value?.lesson && asked?.page === open.value?.page) return;
    const started = lab.fit.revision.value > 0 || lab.fit.busy.value;
    if (asked && started) openPage(lab, asked);
    else open.value = asked;
  });
}
