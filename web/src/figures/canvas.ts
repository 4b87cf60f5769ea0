/** Paints marks on a canvas. */

import { fontOf, type Group, type Mark, type Outlined, type Raster, type Text } from "./marks";
import { pathOf, trace } from "./outline";

type Context = CanvasRenderingContext2D;
const bySize = new Map<string, Context>();
/** For each canvas, the still group that it last showed, painted on a canvas of its own. */
const layers = new WeakMap<HTMLCanvasElement, { own: Context; group?: Group }>();

function newContext(
  { width, height }: { width: number; height: number },
  settings?: CanvasRenderingContext2DSettings,
): Context {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext(
    "2d",
    settings,
  ) as Context;
}

/** The image on a canvas, which the next image of its size will reuse. */
export function canvasOf(image: ImageData): HTMLCanvasElement {
  const size = `${image.width} ${image.height}`;
  if (bySize.size > 16) bySize.clear();
  const context = bySize.get(size) ?? newContext(image, { willReadFrequently: true }); // in plain memory
  bySize.set(size, context);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

export function paint(context: Context, marks: Mark[]): void {
  context.lineJoin = "round";
  context.textBaseline = "middle";
  for (const mark of marks) {
    if (mark.kind === "group") {
      if (mark.still) paintStill(context, mark);
      else paintGroup(context, mark);
      continue;
    }
    context.globalAlpha = mark.opacity ?? 1;
    if (mark.kind === "text") paintText(context, mark);
    else if (mark.kind === "raster") paintRaster(context, mark);
    else paintOutlined(context, mark);
  }
}

function paintGroup(context: Context, { clip, marks }: Group): void {
  context.save();
  context.clip(pathOf({ kind: "rect", ...clip }));
  paint(context, marks);
  context.restore();
}

/**
 * While a network trains or the pointer roams, the points stay as they are, and are one bitmap. So they are the
 * first time too, or their edges would be shaded differently according to what was painted before.
 */
function paintStill(context: Context, group: Group): void {
  const { canvas } = context;
  let layer = layers.get(canvas);
  if (layer?.own.canvas.width !== canvas.width || layer.own.canvas.height !== canvas.height) {
    layer = { own: newContext(canvas) };
    layers.set(canvas, layer);
  }
  if (layer.group !== group) {
    layer.group = group;
    layer.own.reset();
    layer.own.setTransform(context.getTransform());
    paintGroup(layer.own, group);
  }
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  context.drawImage(layer.own.canvas, 0, 0);
  context.restore();
}

function paintOutlined(context: Context, mark: Outlined): void {
  const path = mark.kind === "line" || mark.kind === "marker" ? void trace(context, mark) : pathOf(mark);
  if (mark.fill) {
    context.fillStyle = mark.fill;
    if (path) context.fill(path, "evenodd");
    else context.fill("evenodd");
  }
  if (mark.stroke) {
    context.strokeStyle = mark.stroke;
    context.lineWidth = mark.strokeWidth ?? 1;
    if (mark.dash) context.setLineDash(mark.dash);
    if (path) context.stroke(path);
    else context.stroke();
    if (mark.dash) context.setLineDash([]);
  }
}

function paintText(context: Context, mark: Text): void {
  context.font = fontOf(mark);
  context.save();
  context.translate(mark.x, mark.y);
  if (mark.turn) context.rotate((mark.turn * Math.PI) / 180);
  context.textAlign = mark.align ?? "start";
  if (mark.halo) {
    context.strokeStyle = mark.halo;
    context.lineWidth = 4;
    context.strokeText(mark.text, 0, 0);
  }
  context.fillStyle = mark.fill;
  context.fillText(mark.text, 0, 0);
  context.restore();
}

function paintRaster(context: Context, { image, smooth = false, x, y, width, height }: Raster): void {
  context.imageSmoothingEnabled = smooth;
  context.drawImage(canvasOf(image), x, y, width, height);
}
