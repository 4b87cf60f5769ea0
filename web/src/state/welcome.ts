/** The scenes with which the families meet a newcomer, and the ways from one to another. */

import gallery from "../generated/gallery.json";
import type { Scene, Setup } from "../generated/messages";
import stored from "../generated/welcomes.json";
import { isGlance } from "./history";
import type { Lab } from "./lab";
import { turnTo } from "./lesson";
import type { Fields } from "./links";

/** `family.py` explains the fields. */
interface Welcome {
  opening: Scene;
  homework: Fields;
  knobs: string[];
  beside: string;
}

const WELCOMES: Record<string, Welcome | undefined> = stored;

export function welcomeOf(lab: Lab): Welcome | undefined {
  return WELCOMES[lab.fit.setup.value.family];
}

function hasMade({ edits, interventions }: Scene): boolean {
  return edits.length + interventions.length > 0;
}

/** She may have stepped through it and looked around, but nothing in it is hers. */
export function isAtOpening(lab: Lab): boolean {
  const { scene } = lab;
  const opening = welcomeOf(lab)?.opening;
  if (opening?.model !== scene.model || opening.data !== scene.data || scene.aside || hasMade(scene))
    return false;
  return Object.entries(opening.settings).every(
    ([name, value]) => isGlance(name) || JSON.stringify(value) === JSON.stringify(scene.settings[name]),
  );
}

/** A small table is on show, with its working beside it. */
export function isCheckingHomework(lab: Lab): boolean {
  return (
    lab.simple && lab.scene.settings.data_tab === "table" && lab.data.roles.length <= gallery.homeworkRows
  );
}

function homeworkOf({ homework: { model, data, ...typed } }: Welcome) {
  return { model, data, typed, settings: { data_tab: "table" }, step: 0 };
}

/** With nothing of her own to take along, she arrives at the other family's opening, or its homework. */
export function switchFamily(lab: Lab, family: Setup["family"]): void {
  const [from, to] = [
    welcomeOf(lab),
    lab.simple && lab.fit.pending.peek().every((next) => !next.data) && WELCOMES[family],
  ];
  const { scene } = lab;
  const atHomework = scene.data === from?.homework.data && isCheckingHomework(lab);
  if (to && isAtOpening(lab)) {
    lab.load(to.opening);
    lab.touched.value = true;
  } else void lab.change(to && atHomework && !hasMade(scene) ? homeworkOf(to) : { family });
}

/** As a change, so that what she had is put aside and not lost. */
export function startHomework(lab: Lab): void {
  const welcome = welcomeOf(lab);
  if (welcome) void lab.change(homeworkOf(welcome));
}

export async function startLearning(lab: Lab): Promise<void> {
  const { family } = lab.fit.setup.peek();
  const lessons = await lab.client.call("lessons.contents", { lang: lab.lang.peek() });
  const first = lessons.find(({ course }) => course === family) ?? lessons[0];
  if (first) turnTo(lab, { lesson: first.name, page: 1 });
}
