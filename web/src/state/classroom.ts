/**
 * A lecturer's class list, the answers that she has collected, and their marks. These are other people's, so they
 * are no part of the scene: they last as long as the page, and reach no link, scene file or storage.
 */

import { batch, signal } from "@preact/signals";
import type { Correction, MarkedClass, Pupil } from "../generated/messages";
import type { Lab } from "./lab";

export const WORKSHEET_PARTS = ["sheet", "key", "mark", "solution"] as const;

interface Answers {
  name: string;
  content: Uint8Array;
}

class Classroom {
  /** What the Worksheets dialog shows. */
  readonly part = signal<(typeof WORKSHEET_PARTS)[number]>("sheet");
  readonly list = signal<{ name: string; students: Pupil[] } | null>(null);
  readonly answers = signal<Answers | null>(null);
  readonly corrections = signal<Correction[]>([]);
  /** With the question that they answer. */
  readonly marks = signal<{ asked: string; marked: MarkedClass } | null>(null);

  /** The seed that each topic had when she left it. */
  readonly seeds = new Map<string, string>();

  /** The corrections that the last saved gradebook holds. */
  saved: Correction[] = [];

  constructor() {
    addEventListener("beforeunload", (event) => {
      const corrections = this.corrections.peek();
      if (corrections.length > 0 && corrections !== this.saved) event.preventDefault();
    });
  }

  /** Corrections stay: each knows its row by what that holds, and applies to whichever file has it. */
  take(answers: Answers | null): void {
    batch(() => {
      this.answers.value = answers;
      this.marks.value = null;
      this.part.value = "mark";
    });
  }
}

const classrooms = new WeakMap<Lab, Classroom>();

export function classroomOf(lab: Lab): Classroom {
  const classroom = classrooms.get(lab) ?? new Classroom();
  classrooms.set(lab, classroom);
  return classroom;
}
