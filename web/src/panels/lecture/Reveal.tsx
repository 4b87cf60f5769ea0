/** Shows what is written inside it a line at each click. Earlier lines give way, so that nothing scrolls. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useLab } from "../../state/hooks";
import type { Clicker, Direction } from "./clicker";
import { cueAt, leaf, readScript, type Script, showClick } from "./lines";

const END = Number.POSITIVE_INFINITY;

interface Props {
  clicker: Clicker;
  /** When this changes, the reading starts afresh. */
  subject: string;
  /** What is written is whole and up to date. */
  ready: boolean;
  /** Something else is being read, and this keeps its place meanwhile. */
  paused?: boolean;
  onTold?: (told: boolean) => void;
  /** Called for a click past either end, which otherwise goes to the next step or page. */
  onEnd?: () => void;
  children: ComponentChildren;
}

export function Reveal(props: Props) {
  const { clicker, subject, ready, paused } = props;
  const playing = useLab().player.playing.value;
  const box = useRef<HTMLDivElement>(null);
  const place = useRef({ subject: "", click: 0 });
  const script = useRef<Script | null>(null);
  const latest = useRef(props);
  latest.current = props;

  const show = (click: number, scrolled = 0) => {
    if (!script.current) return;
    const { clicks, answer, box } = script.current;
    const shown = Math.min(click, clicks.length - 1);
    showClick(script.current, shown);
    box.scrollTop = scrolled;
    latest.current.onTold?.(shown >= answer);
  };
  const reread = () => {
    if (!box.current || latest.current.paused) return;
    // Code that is being typed stays where it is.
    const scrolled = box.current.querySelector("[contenteditable]:focus") ? box.current.scrollTop : 0;
    script.current = readScript(box.current);
    show(place.current.click, scrolled);
  };
  const turn = (direction: Direction) => {
    const { clicks, box } = script.current as Script;
    // One paragraph may be taller than the whole screen.
    if (leaf(box, direction)) return true;
    const shown = Math.min(place.current.click, clicks.length - 1);
    const cue = direction > 0 && cueAt(script.current as Script, shown);
    if (cue) {
      cue.click();
      return true;
    }
    const click = shown + direction;
    if (click < 0 || click >= clicks.length) {
      latest.current.onEnd?.();
      return latest.current.onEnd !== undefined;
    }
    place.current.click = click === clicks.length - 1 && click > 0 ? END : click;
    show(click);
    return true;
  };

  useLayoutEffect(() => {
    if (place.current.subject !== subject) {
      place.current = { subject, click: clicker.backwards ? END : 0 };
      clicker.backwards = false;
    }
    if (playing) clicker.racing.value = true;
    if (clicker.racing.peek()) place.current.click = END;
    reread();
    if (paused) return;
    clicker.follow(ready ? { turn } : null);
    return () => clicker.follow(null);
  });

  // Formulas are typeset later, tables find their form, and rows are opened.
  useLayoutEffect(() => {
    const [changes, sizes] = [new MutationObserver(reread), new ResizeObserver(reread)];
    const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ["class"] };
    changes.observe(box.current as Element, watched);
    sizes.observe(box.current as Element);
    document.fonts.addEventListener("loadingdone", reread);
    return () => {
      changes.disconnect();
      sizes.disconnect();
      document.fonts.removeEventListener("loadingdone", reread);
    };
  }, []);

  return (
    <div ref={box} class="reveal" hidden={paused} aria-busy={!ready} aria-live={playing ? "off" : "polite"}>
      {props.children}
    </div>
  );
}
