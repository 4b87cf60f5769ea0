/** The buttons in a figure's corner: zoom, and save as PNG or SVG. */

import { useState } from "preact/hooks";
import { noticeOf } from "../engine/client";
import { paint } from "../figures/canvas";
import type { Mark, Stage } from "../figures/marks";
import { toSvg } from "../figures/svg";
import { type Zooming, zoomed } from "../figures/zoom";
import type { Notice } from "../generated/messages";
import { download } from "../state/files";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { finishMotions } from "../state/motion";
import { Button, IconButton, Message } from "./widgets";

/** Pixels in the PNG for each on screen: sharp on a slide. */
const PNG_SCALE = 3;
/** What browsers allow a canvas, in pixels. */
const [LONGEST_SIDE, LARGEST_AREA] = [16_384, 2 ** 26];
const TOO_LARGE: Notice = { key: "figure.too_large", values: {} };

/** A figure at whatever size it needs. */
export type Whole = (stage: Stage) => Promise<{ marks: Mark[]; width: number; height: number }>;

/** Null if no canvas can hold the figure at a legible size. */
async function toPng(marks: Mark[], { width, height }: Stage): Promise<Blob | null> {
  const scale = Math.min(
    PNG_SCALE,
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(LARGEST_AREA / (width * height)),
  );
  if (scale < 1) return null;
  const size = { width: width * scale, height: height * scale };
  const context = Object.assign(document.createElement("canvas"), size).getContext("2d");
  if (!context) return null;
  context.scale(scale, scale);
  paint(context, marks);
  return new Promise((done) => context.canvas.toBlob(done));
}

interface Saveable {
  name: string;
  draw: (stage: Stage) => Mark[];
  whole?: Whole;
  stage: () => Stage | undefined;
}

/** By canvas, so that a figure can also be saved from elsewhere than its corner. */
export const saveables = new WeakMap<HTMLCanvasElement, Saveable>();

export function figuresOnScreen(lab: Lab): [HTMLCanvasElement, Saveable][] {
  return [...(lab.host.shadowRoot?.querySelectorAll("canvas") ?? [])].flatMap((canvas) => {
    const figure = saveables.get(canvas);
    return figure && canvas.clientWidth * canvas.clientHeight > 0 ? [[canvas, figure]] : [];
  });
}

export function SaveButtons({ name, draw, whole, stage: stageNow }: Saveable) {
  const { t } = useLab().words;
  const [said, say] = useState<Notice>();
  const save = async (format: "PNG" | "SVG") => {
    const onScreen = stageNow();
    if (!onScreen) return;
    finishMotions();
    const shown = { ...onScreen, saved: true };
    const { marks: drawn, ...size } = whole ? await whole(shown) : { marks: draw(shown) };
    const stage = { ...shown, ...size };
    const { width, height, theme } = stage;
    const marks: Mark[] = [{ kind: "rect", x: 0, y: 0, width, height, fill: theme.paper }, ...drawn];
    const png = format === "PNG" && (await toPng(marks, stage));
    say(png === null ? TOO_LARGE : undefined);
    if (png) download(`${name}.png`, png);
    else download(`${name}.svg`, toSvg(marks, stage), "image/svg+xml");
  };
  return (
    <>
      {(["PNG", "SVG"] as const).map((format) => (
        <Button
          key={format}
          label={format}
          class="save"
          title={t("figure.save", { format })}
          onClick={() => save(format).catch((error) => say(noticeOf(error)))}
        />
      ))}
      <Message notice={said} quiet={said === TOO_LARGE}>
        <IconButton icon="close" label={t("action.close")} onClick={() => say(undefined)} />
      </Message>
    </>
  );
}

export function FigureTools({ zooming, ...figure }: Saveable & { zooming?: Zooming }) {
  const lab = useLab();
  const { t } = lab.words;
  const zoom = (factor: number) => {
    const { width = 0, height = 0 } = figure.stage() ?? {};
    if (zooming)
      zooming.view.value = zooming.limit(zoomed(zooming.view.value, factor, { x: width / 2, y: height / 2 }));
  };
  return (
    <div class="figure-tools">
      {zooming && (
        <>
          <IconButton icon="plus" label={t("figure.zoom_in")} onClick={() => zoom(1.5)} />
          <IconButton icon="minus" label={t("figure.zoom_out")} onClick={() => zoom(1 / 1.5)} />
        </>
      )}
      {!lab.hides("save") && <SaveButtons {...figure} />}
    </div>
  );
}
