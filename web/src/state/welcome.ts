/** The scenes with which the families meet a newcomer, and the ways from one to another. */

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
  opening_blocks: number[];
  knobs: string[];
  beside: string;
  below: string;
  step_blocks: string[];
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
  const atHomework = scene.data === from?.homework.data && lab.checksHomework;
  if (to && isAtOpening(lab) && !lab.notes.peek().code) {
    lab.load(to.opening);
    lab.touched.value = true;
  } else if (to && atHomework && !hasMade(scene)) void lab.change(homeworkOf(to));
  else void lab.change({ family, homework: lab.checksHomework });
}

/** As a change, so that what she had is put aside and not lost. */
export function startHomework(lab: Lab): void {
  const welcome = welcomeOf(lab);
  if (!welcome) return;
  const { data, ...rest } = homeworkOf(welcome);
  // Whatever else was open would stand in place of the working, or of its picture.
  Object.assign(rest.settings, { model_tab: "", worked_tab: "", scores_tab: "" });
  // Naming the data on show would turn to any earlier edits of it.
  void lab.change(data === lab.scene.data && lab.scene.edits.length > 0 ? rest : { data, ...rest });
}

/** Her own table has replaced that of the homework. A small one is worked from its start; a large one is a project. */
export function followHomework(lab: Lab): void {
  const welcome = welcomeOf(lab);
  if (!welcome || lab.checksHomework) return;
  const { model } = lab.scene.model === welcome.homework.model ? welcome.opening : lab.scene;
  void lab.change({ model, settings: { data_tab: "" }, step: null });
}

export async function startLearning(lab: Lab): Promise<void> {
  const { family } = lab.fit.setup.peek();
  const lessons = await lab.client.call("lessons.contents", { lang: lab.lang.peek() });
  const first = lessons.find(({ course }) => course === family) ?? lessons[0];
  if (first) turnTo(lab, { lesson: first.name, page: 1 });
}
