/** The fields that are no part of a scene: they say how a lab presents it. */

import type { Fields } from "./links";

export const PLACE = ["lesson", "page"];
export const FRAMING = ["show", "hide", "lock"];
export const OPTIONS = ["lang", "theme", "layout", ...FRAMING, ...PLACE];

export function pick<Whole extends object>(whole: Whole, names: readonly string[]): Whole {
  return Object.fromEntries(Object.entries(whole).filter(([name]) => names.includes(name))) as Whole;
}

/** Without what is undefined or an empty text. */
export function filled<Whole extends object>(whole: Whole): Whole {
  return Object.fromEntries(Object.entries(whole).filter(([, value]) => value)) as Whole;
}

/** The options among some fields, and the rest, which describe a scene. */
export function separate(fields: Fields): [options: Fields, scene: Fields] {
  const others = Object.keys(fields).filter((name) => !OPTIONS.includes(name));
  return [filled(pick(fields, OPTIONS)), pick(fields, others)];
}

export function namesIn(text = ""): string[] {
  return [...new Set(text.split(/[\s,]+/).filter(Boolean))];
}

/** The options of a scene file, which may have been written by hand. */
export function optionsIn(given: object): Fields {
  return Object.fromEntries(
    Object.entries(filled(pick(given, OPTIONS))).map(([name, text]) => [name, String(text)]),
  );
}
