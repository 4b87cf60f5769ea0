/** The figures on show as one picture, for a saved notebook. Each paints itself. */

import type { Painter } from "../platform";

export interface Still {
  /** In base 64, as a notebook stores it. */
  png: string;
  width: number;
  description: string;
}

const MARGIN = 8;
/** Pixels in the picture for each on screen: enough for a report, and small enough for a notebook. */
const SHARPNESS = 1.5;

/** Nothing if no figure is on show. Those within the working count only if there are no others. */
export function stillOf(root: ShadowRoot, painters: WeakMap<Element, Painter>, paper: string): Still | null {
  const figuresIn = (panes: string) =>
    [...root.querySelectorAll<HTMLCanvasElement>(`${panes} canvas`)].filter(
      (canvas) => painters.has(canvas) && canvas.offsetWidth > 0,
    );
  const pictures = figuresIn(":is(.model-pane, .data-pane)");
  const figures = pictures.length > 0 ? pictures : figuresIn(".pane");
  if (figures.length === 0) return null;
  const boxes = figures.map((canvas) => canvas.getBoundingClientRect());
  const edges = (side: "left" | "right" | "top" | "bottom") => boxes.map((box) => box[side]);
  const [left, top] = [Math.min(...edges("left")) - MARGIN, Math.min(...edges("top")) - MARGIN];
  const width = Math.ceil(Math.max(...edges("right")) + MARGIN - left);
  const height = Math.ceil(Math.max(...edges("bottom")) + MARGIN - top);

  const size = { width: width * SHARPNESS, height: height * SHARPNESS };
  const whole = Object.assign(document.createElement("canvas"), size);
  const context = whole.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = paper;
  context.fillRect(0, 0, whole.width, whole.height);
  for (const [at, box] of boxes.entries()) {
    context.save();
    context.scale(SHARPNESS, SHARPNESS);
    context.translate(Math.round(box.x - left), Math.round(box.y - top));
    context.beginPath();
    context.rect(0, 0, box.width, box.height);
    context.clip();
    painters.get(figures[at])?.(context);
    context.restore();
  }
  const description = figures.map((canvas) => canvas.ariaLabel).join(" ");
  return { png: whole.toDataURL().split(",")[1], width, description };
}
