/** Puts a figure on a canvas that fills its box, and makes it answer the pointer and the keyboard. */

import { effect, type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { paint } from "../figures/canvas";
import type { Mark, Point, Stage } from "../figures/marks";
import { type Target, targetAt, targets, withRings } from "../figures/pointing";
import { attachZoom, type Zooming } from "../figures/zoom";
import { useLab } from "../state/hooks";
import { FigureTools, saveables, type Whole } from "./FigureTools";

interface FigureProps {
  /** Names the canvas (data-figure) and its exported files. */
  name: string;
  /** The text equivalent: what the figure shows now. */
  description: string;
  /** Signals that it reads are followed. While it is the same function, nothing else draws the figure again. */
  draw: (stage: Stage) => Mark[];
  /** A click, a tap or Enter. By default the tag becomes the lab's focus. */
  onPick?: (tag: string | undefined, point: Point, stage: Stage) => void;
  /** A press; by a finger, a tap or a hold. Returning a function starts a drag, and that function follows the pointer. */
  onPress?: (
    tag: string | undefined,
    point: Point,
    stage: Stage,
    onHandle: boolean,
  ) => ((point: Point) => void) | undefined;
  /** A key pressed on the canvas. Return true if it was used. */
  onKey?: (event: KeyboardEvent, tag: string | undefined) => boolean;
  /** Makes the figure pan and zoom. `draw` applies the view itself. */
  zooming?: Zooming;
  /** What is saved as PNG and SVG, if that is more than is on show. */
  whole?: Whole;
  /** No buttons and no interaction, for thumbnails. */
  bare?: boolean;
  /** Laid over the canvas. */
  children?: ComponentChildren;
}

/** Marks are sized to go with type of this many pixels, and grow with the type around them. */
const USUAL_TYPE = 14;
const DRAG_STARTS = 4;
/** A finger takes hold of anything but a handle only by resting on it this long. Sooner than that, it scrolls the page. */
const HOLD_MS = 350;

type HintAt = Point & { text: string };

interface Drawn {
  marks: Mark[];
  stage: Stage;
  draw: FigureProps["draw"];
}

interface Press {
  start: Point;
  moved: boolean;
  /** Not yet called, for a finger that may only be starting a swipe. */
  grab?: () => void;
  follow?: (point: Point) => void;
}

export function Figure(props: FigureProps) {
  const { name, description, draw, zooming, whole, bare } = props;
  const lab = useLab();
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSignal({ width: 0, height: 0 });
  const hint = useSignal<HintAt | null>(null);
  const drawn = useRef<Drawn | null>(null);
  const press = useRef<Press | null>(null);
  const painting = useRef(0);
  const enlarged = useRef(1); // by a slide deck's transform
  const [scale, setScale] = useState(1);

  const repaint = () => {
    painting.current ||= requestAnimationFrame(() => {
      painting.current = 0;
      const context = canvas.current?.getContext("2d");
      const { width: across, height: down } = size.peek();
      if (!context || !drawn.current || !across || !down) return;
      const { marks, stage, draw } = drawn.current;
      const pixels = (side: "width" | "height") =>
        Math.round(size.peek()[side] * devicePixelRatio * enlarged.current);
      const [width, height] = [pixels("width"), pixels("height")];
      if (context.canvas.width !== width || context.canvas.height !== height)
        Object.assign(context.canvas, { width, height });
      context.setTransform(width / stage.width, 0, 0, height / stage.height, 0, 0);
      context.clearRect(0, 0, stage.width, stage.height);
      paint(context, bare ? marks : withRings(marks, lab.lit.peek(), stage.theme));
      if (bare) return;
      lab.host.platform.painted?.(context.canvas, (other) => {
        other.scale(across / stage.width, down / stage.height);
        paint(other, draw({ ...stage, saved: true }));
      });
    });
  };

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => {
      enlarged.current = Math.max(
        1,
        Math.round(element.getBoundingClientRect().width) / element.offsetWidth || 1,
      );
      size.value = { width: element.clientWidth, height: element.clientHeight };
      if (!bare || lab.presenting.peek())
        setScale(Math.max(1, Number.parseFloat(getComputedStyle(element).fontSize) / USUAL_TYPE));
    });
    observer.observe(element);
    // The page scrolls under a finger, unless that finger has taken hold of something.
    const hold = (event: Event) => press.current?.follow && event.cancelable && event.preventDefault();
    element.addEventListener("touchmove", hold, { passive: false });
    element.addEventListener("contextmenu", hold);
    const stop = effect(() => {
      if (!bare && lab.lit.value) repaint();
    });
    return () => {
      observer.disconnect();
      stop();
    };
  }, []);

  useLayoutEffect(
    () => zooming && attachZoom(canvas.current as HTMLCanvasElement, zooming, scale),
    [zooming, scale],
  );

  const saveable = { name, draw, whole, stage: () => drawn.current?.stage };
  useLayoutEffect(() => {
    if (!bare) saveables.set(canvas.current as HTMLCanvasElement, saveable);
  });

  const onDrawn = useCallback((latest: Drawn) => {
    drawn.current = latest;
    repaint();
  }, []);

  const placeOf = (event: PointerEvent): Point => ({ x: event.offsetX / scale, y: event.offsetY / scale });
  const targetOf = (event: PointerEvent) =>
    targetAt(drawn.current?.marks ?? [], placeOf(event), event.pointerType === "touch" ? 14 : 5);
  const pointAt = (target: Target | undefined, place: Point = { x: 0, y: 0 }) => {
    lab.hover.value = target?.tag ?? null;
    if (canvas.current) canvas.current.style.cursor = target?.cursor ?? "";
    const text = typeof target?.hint === "function" ? target.hint() : target?.hint;
    hint.value = text ? { text, x: place.x * scale, y: place.y * scale } : null;
  };
  const pick = (tag: string | undefined, place: Point) => {
    if (!props.onPick) lab.choose(tag ?? null);
    else if (drawn.current) props.onPick(tag, place, drawn.current.stage);
  };

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button || !event.isPrimary || !drawn.current) return;
      const [target, { stage }] = [targetOf(event), drawn.current];
      const held: Press = { start: placeOf(event), moved: false };
      const onHandle = target?.kind === "marker" && target.cursor !== undefined;
      held.grab = () => {
        held.grab = undefined;
        held.follow = props.onPress?.(target?.tag, held.start, stage, onHandle);
        if (held.follow) lab.hover.value = target?.tag ?? null;
      };
      press.current = held;
      if (event.pointerType === "touch" && !onHandle)
        setTimeout(() => press.current === held && !held.moved && held.grab?.(), HOLD_MS);
      else held.grab();
      if (held.follow) canvas.current?.setPointerCapture(event.pointerId); // a finger is captured anyway
    },
    onPointerMove(event: PointerEvent) {
      const [held, place] = [event.buttons ? press.current : null, placeOf(event)];
      if (!held) return pointAt(targetOf(event), place);
      held.moved ||= Math.hypot(place.x - held.start.x, place.y - held.start.y) > DRAG_STARTS;
      if (!held.moved) return;
      hint.value = null;
      held.follow?.(place);
    },
    onPointerUp(event: PointerEvent) {
      if (press.current && !press.current.moved) {
        press.current.grab?.();
        pick(targetOf(event)?.tag, placeOf(event));
      }
      press.current = null;
    },
    onPointerCancel: () => (press.current = null),
    onPointerLeave: () => pointAt(undefined),
    onBlur: () => pointAt(undefined),
    onKeyDown(event: KeyboardEvent) {
      const tag = lab.hover.peek() ?? undefined;
      const tagged = targets(drawn.current?.marks ?? []).filter((mark) => mark.tag);
      tagged.sort((a, b) => Number(b.kind === "marker") - Number(a.kind === "marker")); // points come first
      const stops = [...new Map(tagged.map((mark) => [mark.tag, mark])).values()];
      const at = stops.findIndex((mark) => mark.tag === tag);
      const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const placed = (mark: Mark | undefined): Point => (mark && "x" in mark ? mark : { x: 0, y: 0 });
      if (props.onKey?.(event, tag)) event.preventDefault();
      else if (event.key === "Enter" && tag) pick(tag, placed(stops[at]));
      else if (
        move &&
        stops.length > 0 &&
        event.currentTarget === canvas.current &&
        canvas.current?.matches(":focus-visible")
      ) {
        const next = stops.at((Math.max(at, move < 0 ? 0 : -1) + move) % stops.length);
        pointAt(next, placed(next));
        event.preventDefault();
      }
    },
  };

  return (
    <div class={`figure ${zooming ? "zooms" : ""}`}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={description}
        data-figure={name}
        {...(!bare && { tabIndex: 0, ...handlers })}
      />
      <Drawing {...{ draw, size, scale, onDrawn }} />
      {props.children}
      {!bare && <FigureTools {...saveable} zooming={zooming} />}
      {!bare && <Hint hint={hint} size={size} />}
    </div>
  );
}

interface DrawingProps extends Pick<Drawn, "draw"> {
  size: Signal<{ width: number; height: number }>;
  scale: number;
  onDrawn: (drawn: Drawn) => void;
}

/** As a component, it draws once when a change brings both a new `draw` and new values of its signals. */
function Drawing({ draw, size, scale, onDrawn }: DrawingProps) {
  const { theme, words } = useLab();
  const { width, height } = size.value;
  const stage = { width: width / scale, height: height / scale, theme, words };
  if (width && height) onDrawn({ marks: draw(stage), stage, draw });
  return null;
}

function Hint({ hint, size }: { hint: Signal<HintAt | null>; size: Signal<{ width: number }> }) {
  const { text = "", x = 0, y = 0 } = hint.value ?? {};
  const { width } = size.value;
  const side = x < width / 2 ? { left: `${x + 12}px` } : { right: `${width - x + 12}px` };
  return (
    <div class="hint" aria-live="polite" style={{ ...side, top: `${Math.max(0, y - 34)}px` }}>
      {text}
    </div>
  );
}
