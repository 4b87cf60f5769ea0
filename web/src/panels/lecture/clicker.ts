/** Where a lecture has got to, and what the next click does. */

import { batch, computed, signal } from "@preact/signals";
import type { Frame, Slide } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { placeIn, turnLesson } from "../../state/lesson";
import { StepMotion } from "../../state/motion";
import { stride } from "../Timeline";

export type Direction = 1 | -1;

/** What is being read aloud. */
export interface Reader {
  /** Go a line that way. False if there is none. */
  turn(direction: Direction): boolean;
}

export class Clicker {
  readonly slide = signal<Slide | null>(null);
  /** The slide's answer has been told, and this was the picture then. */
  readonly told = signal<Frame | null>(null);
  /** What comes next is entered from its end. */
  backwards = false;
  /** The step on show was reached by playing, and so is shown finished. */
  readonly racing = signal(false);
  /** The lab as the pictures see it. */
  readonly audience: Lab;

  /** A report that is longer than the picture's half goes on after the last line. */
  report: Reader | null = null;

  private reader: Reader | null = null;
  /** Clicks made while Python was still writing the next step. */
  private waiting: Direction[] = [];

  constructor(private readonly lab: Lab) {
    const frame = computed(() => this.frameForAudience());
    this.audience = Object.create(lab, {
      frame: { get: () => frame.value },
      motion: { value: new StepMotion() },
    });
  }

  get inLesson(): boolean {
    return placeIn(this.lab.options.value) !== null;
  }

  /** The slide is that of the step on show. */
  get isCurrent(): boolean {
    const [slide, { frame, outcome }] = [this.slide.value, this.lab];
    return slide?.step === frame?.timeline.step && (slide?.unanswered === null) === (outcome !== null);
  }

  /** A lesson's text speaks of the picture as it is, and there is no time to read while playing. */
  get withholds(): boolean {
    const { lab } = this;
    if (this.inLesson || lab.hides("worked") || this.racing.value || lab.outcome) return false;
    return !this.isCurrent || !this.told.value;
  }

  private frameForAudience(): Frame | null {
    const { frame, dataKey } = this.lab;
    if (!frame || !this.withholds) return frame;
    const slide = this.slide.value;
    const held = this.told.value ?? slide?.unanswered ?? null;
    const familyOf = (one: Frame | null) => (one?.picture as { family: string } | undefined)?.family;
    return slide?.ids.data === dataKey.value && familyOf(held) === familyOf(frame) ? held : null;
  }

  take(slide: Slide | null): void {
    const before = this.slide.peek();
    const same = before?.step === slide?.step && !before?.unanswered === !slide?.unanswered;
    batch(() => {
      this.slide.value = slide;
      if (!same) this.told.value = null;
    });
  }

  tell(told: boolean): void {
    if (this.isCurrent) this.told.value = told ? this.lab.frame : null;
  }

  press = (direction: Direction): void => {
    this.lab.hover.value = null;
    if (this.lab.player.playing.peek()) this.lab.player.pause();
    else this.waiting.push(direction);
    this.catchUp();
  };

  /** To the question of this step. */
  jumpTo(step: number): void {
    this.racing.value = false;
    this.lab.goTo(step);
  }

  /** Null while what is written is out of date. */
  follow(reader: Reader | null): void {
    this.reader = reader;
    this.catchUp();
  }

  private catchUp(): void {
    while (this.reader && !this.lab.fit.busy.peek() && this.waiting.length > 0) {
      const direction = this.waiting.shift() as Direction;
      this.racing.value = false;
      const readers = direction > 0 ? [this.reader, this.report] : [this.report, this.reader];
      if (!readers.some((reader) => reader?.turn(direction))) this.moveOn(direction);
    }
  }

  private moveOn(direction: Direction): void {
    const { lab } = this;
    const atEnd = direction > 0 ? lab.outcome : lab.scene.step === 0;
    if (this.inLesson && turnLesson(lab, direction)) lab.note("projected");
    else if (!this.inLesson && !atEnd) stride(lab, direction, true);
    this.backwards = direction < 0 && lab.fit.busy.peek();
  }
}
