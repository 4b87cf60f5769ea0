/** Paints marks on a canvas. */

import { fontOf, type Group, type Mark, type Outlined, type Raster, type Text } from "./marks";
import { pathOf } from "./outline";

type Context = CanvasRenderingContext2D;
const bySize = new Map<string, Context>();
const paintings = new WeakMap<Group, number>();
const layers = new WeakMap<Group, HTMLCanvasElement>();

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

/** While a network trains, its points stay as they are: after a few frames they are one bitmap. */
function paintStill(context: Context, group: Group): void {
  const before = paintings.get(group) ?? 0;
  paintings.set(group, before + 1);
  if (before < 2) {
    paintGroup(context, group); // under a drag they last two frames, and a bitmap would be wasted
    return;
  }
  let layer = layers.get(group);
  if (layer?.width !== context.canvas.width || layer.height !== context.canvas.height) {
    const own = newContext(context.canvas);
    own.setTransform(context.getTransform());
    paintGroup(own, group);
    layer = own.canvas;
    layers.set(group, layer);
  }
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  context.drawImage(layer, 0, 0);
  context.restore();
}

function paintOutlined(context: Context, mark: Outlined): void {
  if (mark.fill) {
    context.fillStyle = mark.fill;
    context.fill(pathOf(mark), "evenodd");
  }
  if (mark.stroke) {
    context.strokeStyle = mark.stroke;
    context.lineWidth = mark.strokeWidth ?? 1;
    if (mark.dash) context.setLineDash(mark.dash);
    context.stroke(pathOf(mark));
    if (mark.dash) context.setLineDash([]);
  }
}

function paintText(context: Context, mark: Text): void {
  context.save();
  context.translate(mark.x, mark.y);
  if (mark.turn) context.rotate((mark.turn * Math.PI) / 180);
  context.font = fontOf(mark);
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
