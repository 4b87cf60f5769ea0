/**
 * A lecturer's class list, the answers that she has collected, and their marks. These are other people's, so they
 * are no part of the scene: they last as long as the page, and reach no link, scene file or storage.
 */

import { batch, signal } from "@preact/signals";
import type { Correction, MarkedClass, Marking, Pupil } from "../generated/messages";
import type { Lab } from "./lab";

export const WORKSHEET_PARTS = ["sheet", "key", "mark", "solution"] as const;

interface Answers {
  name: string;
  content: Uint8Array;
}

type Homework = Pick<Marking, "model" | "seed">;

const nameOf = ({ model, seed }: Homework) => `${model} ${seed}`;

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

  /** The corrections that a saved gradebook holds. */
  private readonly saved = new Set<Correction>();
  /** The homework that each correction was made for. */
  private readonly homework = new Map<Correction, string>();

  constructor() {
    addEventListener("beforeunload", (event) => {
      if (this.corrections.peek().some((each) => !this.saved.has(each))) event.preventDefault();
    });
  }

  correct(correction: Correction, marking: Homework): void {
    this.homework.set(correction, nameOf(marking));
    this.corrections.value = [...this.corrections.value, correction];
  }

  /** This homework's corrections that find none of a file's rows. Another homework's are not missed. */
  lapsed(marking: Homework, rows: string[]): Correction[] {
    return this.corrections.value.filter(
      (each) => this.homework.get(each) === nameOf(marking) && !rows.includes(each.row),
    );
  }

  /** She has saved the gradebook of these rows. Another homework's corrections are still unsaved. */
  noteSaved(marking: Homework, rows: string[]): void {
    const applied = this.corrections.value.filter(({ row }) => rows.includes(row));
    for (const each of [...applied, ...this.lapsed(marking, rows)]) this.saved.add(each);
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
