/** Pan and zoom for a canvas, leaving the plain wheel and a one-finger swipe to scroll the page. */

import { effect, type Signal } from "@preact/signals";
import { select } from "d3-selection";
import { ZoomTransform, zoom } from "d3-zoom";
import type { Point, View } from "./marks";

export const HOME: View = { k: 1, x: 0, y: 0 };
const LIMITS: [number, number] = [0.02, 2000];

export function zoomed({ k, x, y }: View, factor: number, centre: Point): View {
  return { k: k * factor, x: centre.x - (centre.x - x) * factor, y: centre.y - (centre.y - y) * factor };
}

/** Ties `view` to gestures on the canvas, whose marks are shown `scale` times their size. Returns the undoing. */
export function attachZoom(canvas: HTMLCanvasElement, view: Signal<View>, scale: number): () => void {
  const behaviour = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent(LIMITS)
    .clickDistance(4)
    .filter((event) => {
      if (event.type === "wheel") return event.ctrlKey || event.metaKey;
      if (event.type === "touchstart") return event.touches.length > 1 || view.peek().k !== 1;
      return event.type !== "dblclick" && !event.button;
    })
    .wheelDelta((event) => -Math.max(-40, Math.min(40, event.deltaY * (event.deltaMode ? 20 : 1))) / 100)
    .on("zoom", ({ transform, sourceEvent }) => {
      if (sourceEvent) view.value = { k: transform.k, x: transform.x / scale, y: transform.y / scale };
    });
  const selection = select(canvas).call(behaviour);
  const stop = effect(() => {
    const { k, x, y } = view.value;
    selection.property("__zoom", new ZoomTransform(k, x * scale, y * scale)); // where d3 keeps its state
  });
  return () => {
    stop();
    selection.on(".zoom", null);
  };
}
