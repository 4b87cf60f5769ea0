/** Paints marks on a canvas. */

import { fontOf, type Mark, type Outlined, type Raster, type Text } from "./marks";
import { pathOf } from "./outline";

type Context = CanvasRenderingContext2D;
const canvases = new WeakMap<ImageData, HTMLCanvasElement>();

export function canvasOf(image: ImageData): HTMLCanvasElement {
  let canvas = canvases.get(image);
  if (!canvas) {
    canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
    canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0); // stays in plain memory
    canvases.set(image, canvas);
  }
  return canvas;
}

export function paint(context: Context, marks: Mark[]): void {
  context.lineJoin = "round";
  context.textBaseline = "middle";
  for (const mark of marks) {
    if (mark.kind === "group") {
      context.save();
      context.clip(pathOf({ kind: "rect", ...mark.clip }));
      paint(context, mark.marks);
      context.restore();
      continue;
    }
    context.globalAlpha = mark.opacity ?? 1;
    if (mark.kind === "text") paintText(context, mark);
    else if (mark.kind === "raster") paintRaster(context, mark);
    else paintOutlined(context, mark);
  }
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
