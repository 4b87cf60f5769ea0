/** Finds the lines of whatever is written in a box, and shows as many of them as fit, up to a given one. */

/** These are shown at one click if they fit, and otherwise in parts. */
const WHOLES = ".formula, .scrolls, .lesson-question, .lesson-try";
/** These are made of lines. Anything else is one line. */
const GROUPS = `${WHOLES}, article, section, ul, ol, table, tbody, details[open], .opened, .opened > td,
  .opened > td > div, .working, .fit-result, .lesson-text, .lesson-choices, div:has(> p ~ p)`;
/** These stay for as long as any line beside them does. */
const HEADS = ".sheet-head, h3, thead";
/** These are not worth a click, so they come with the line before. */
const ASIDES = "details:not([open]), .chooser, .toolbar, .message";
const HIDDEN = "data-unseen";

export interface Script {
  box: HTMLElement;
  lines: HTMLElement[];
  /** For each click, how many lines have been told by then. */
  clicks: number[];
  /** The click that gives the answer. */
  answer: number;
}

function linesIn(group: Element): HTMLElement[] {
  const children = [...group.children] as HTMLElement[];
  return children
    .filter((child) => child.offsetHeight > 0)
    .flatMap((child) => (child.matches(GROUPS) && child.children.length > 0 ? linesIn(child) : [child]));
}

function headsOver(line: Element, box: Element): Element[] {
  const parent = line.parentElement;
  if (!parent || parent === box) return [];
  return [...[...parent.children].filter((child) => child.matches(HEADS)), ...headsOver(parent, box)];
}

function belongTogether(before: HTMLElement, line: HTMLElement): boolean {
  const whole = line.closest(WHOLES);
  const opened = line.closest(".opened");
  if (before.matches("h4, thead") || line.matches(ASIDES)) return true;
  // A table that was dealt into strips comes a strip at a time.
  if (line.matches("thead")) return false;
  return whole !== null && whole === before.closest(WHOLES) && opened === before.closest(".opened");
}

/** Moves on by most of a screenful. False if there is no more that way. */
export function leaf(box: Element, direction: 1 | -1): boolean {
  const scrolled = box.scrollTop;
  box.scrollBy(0, direction * 0.8 * box.clientHeight);
  return Math.abs(box.scrollTop - scrolled) > 2;
}

const overflows = (box: HTMLElement) => box.scrollHeight > box.clientHeight + 1;

/** Hides all but these lines, their heads and the groups that hold them. */
function showOnly({ box, lines }: Pick<Script, "box" | "lines">, from: number, to: number): void {
  const wanted = lines.slice(from, to).flatMap((line) => [line, ...headsOver(line, box)]);
  const visit = (group: Element) => {
    for (const child of group.children) {
      const holds = wanted.some((line) => child.contains(line));
      child.toggleAttribute(HIDDEN, !holds && lines.some((line) => child.contains(line)));
      if (holds && !wanted.includes(child)) visit(child);
    }
  };
  showAll(box);
  visit(box);
}

function showAll(box: HTMLElement): void {
  for (const hidden of box.querySelectorAll(`[${HIDDEN}]`)) hidden.removeAttribute(HIDDEN);
}

export function readScript(box: HTMLElement): Script {
  showAll(box);
  const lines = linesIn(box);
  const clicks: number[] = [];
  for (let at = 1; at < lines.length; at++) {
    const together = belongTogether(lines[at - 1] as HTMLElement, lines[at] as HTMLElement);
    if (together) showOnly({ box, lines }, clicks.at(-1) ?? 0, at + 1);
    if (!together || overflows(box)) clicks.push(at);
  }
  clicks.push(lines.length);
  const mark = box.querySelector(".answer-follows") ?? [...box.querySelectorAll(".result")].at(-1);
  const isAnswer = (line: Element) =>
    !mark || line === mark || mark.compareDocumentPosition(line) & Node.DOCUMENT_POSITION_FOLLOWING;
  const answerLine = lines.findIndex(isAnswer);
  return { box, lines, clicks, answer: clicks.findIndex((told) => told > answerLine) };
}

/** A button that the clicker is to press before it goes on, once all that stands with it has been told. */
export function cueAt({ lines, clicks }: Script, click: number): HTMLElement | undefined {
  const last = lines[(clicks[click] ?? 0) - 1];
  const next = lines[clicks[click] ?? 0] ?? null;
  const whole = last?.closest(WHOLES);
  return (!whole?.contains(next) && whole?.querySelector<HTMLElement>("[data-cue]")) || undefined;
}

/** Shows the lines of this click, and before them as many as there is room for. */
export function showClick(script: Script, click: number): void {
  const starts = [0, ...script.clicks];
  const show = (first: number) => showOnly(script, starts[first] ?? 0, starts[click + 1] ?? 0);
  let first = click;
  for (; first > 0; first--) {
    show(first - 1);
    if (overflows(script.box)) break;
  }
  show(first);
}
