/** The fields that are no part of a scene: they say how a lab presents it. */

import { computed, effect, type Signal, signal } from "@preact/signals";
import { hiddenBeside } from "../panels/share/parts";
import type { Lab } from "./lab";
import { followLesson, placeOf } from "./lesson";
import type { Fields } from "./links";
import { chooseLanguage } from "./words";

interface Option {
  /** Runs at the start, when the option's text changes, and when a signal that it has read does. */
  follow?: (lab: Lab, text: string | undefined) => void;
  /** For an option that the user can change: its text now, or nothing while it need not be said. */
  now?: (lab: Lab, given: string | undefined) => string | undefined;
}

export const OPTIONS: Record<string, Option> = {
  lang: {
    follow: (lab, text) => (lab.lang.value = chooseLanguage([text ?? "", ...navigator.languages])),
    now: ({ lang }, given) =>
      given || lang.value !== chooseLanguage(navigator.languages) ? lang.value : undefined,
  },
  theme: {
    follow: (lab, text) => (lab.scheme.value = text === "light" || text === "dark" ? text : "auto"),
    now: ({ scheme }) => (scheme.value === "auto" ? undefined : scheme.value),
  },
  show: {}, // followed together with `hide`
  hide: {
    follow: (lab, text) => {
      const names = [...hiddenBeside(lab, shownNames(lab)), ...namesIn(text)];
      if (String([...lab.hidden.peek()]) !== String(names)) lab.hidden.value = new Set(names);
    },
  },
  lock: { follow: (lab, text) => (lab.locked.value = new Set(namesIn(text))) },
  lesson: {
    follow: (lab, text) => followLesson(lab, text, givenOptions(lab).value.page),
    now: (lab) => placeOf(lab).value?.lesson,
  },
  page: { now: (lab) => placeOf(lab).value?.page.toString() }, // followed together with `lesson`
};

const given = new WeakMap<Lab, Signal<Fields>>();

/** A lab's options as its link or its attributes gave them. */
export function givenOptions(lab: Lab): Signal<Fields> {
  const options = given.get(lab) ?? signal({});
  given.set(lab, options);
  return options;
}

/** The same, with what the user has changed since. */
export function currentOptions(lab: Lab): Fields {
  const texts = givenOptions(lab).value;
  return Object.fromEntries(
    Object.entries(OPTIONS)
      .map(([name, { now }]) => [name, now ? now(lab, texts[name]) : texts[name]])
      .filter(([, text]) => text),
  );
}

/** Returns the undoings. */
export function followOptions(lab: Lab): (() => void)[] {
  return Object.entries(OPTIONS).map(([name, { follow }]) => {
    const text = computed(() => givenOptions(lab).value[name]);
    return effect(() => void follow?.(lab, text.value));
  });
}

/** The options among some fields, and the rest, which describe a scene. */
export function separate(fields: Fields): [options: Fields, scene: Fields] {
  const pick = (options: boolean) =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => Object.hasOwn(OPTIONS, name) === options));
  return [pick(true), pick(false)];
}

export function namesIn(text = ""): string[] {
  return [...new Set(text.split(/[\s,]+/).filter(Boolean))];
}

export function shownNames(lab: Lab): string[] {
  return namesIn(givenOptions(lab).value.show);
}
