/** A student's results: counted in this browser, and announced to the page that holds the lab. */

import type { Lab } from "./lab";
import { recall, remember } from "./storage";

/** The detail of a `melonlab-result` event. */
export interface Result {
  kind: "practice" | "lesson" | "exercise";
  /** The model, the lesson or the exercise. */
  topic: string;
  step: number;
  question: string;
  /** False if she asked for the working, or ran out of tries. */
  correct: boolean;
  attempts: number;
  hinted?: boolean;
  slips?: string[];
}

interface Tally {
  asked: number;
  /** At the first try, with no hint. */
  right: number;
}

export function announce(lab: Lab, detail: Result): void {
  lab.host.dispatchEvent(new CustomEvent("melonlab-result", { detail, bubbles: true, composed: true }));
  // A frame cannot know its host's origin. A result holds none of the data, so any host may have it.
  if (parent !== window) parent.postMessage({ type: "melonlab-result", detail }, "*");
}

export function tallyOf(model: string): Tally {
  const stored = recall<Partial<Tally>>(`practice ${model}`);
  return { asked: Number(stored?.asked) || 0, right: Number(stored?.right) || 0 };
}

export function setTally(model: string, tally: Tally): void {
  remember(`practice ${model}`, tally);
}

export function record(lab: Lab, result: Result): void {
  const { asked, right } = tallyOf(result.topic);
  const unaided = result.correct && result.attempts === 1 && !result.hinted;
  setTally(result.topic, { asked: asked + 1, right: right + Number(unaided) });
  announce(lab, lab.code.ran.peek() === null ? result : inOurWords(lab, result));
}

/** The names came from the user's code, which could otherwise spell out her data to the host in them. */
function inOurWords({ words }: Lab, { question, slips, ...result }: Result): Result {
  const known = (group: string, name: unknown) =>
    typeof name === "string" && words.has(`practice.${group}.${name}`);
  const ours = slips?.filter((slip) => known("slip", slip));
  return { ...result, question: known("ask", question) ? question : "", slips: ours };
}
