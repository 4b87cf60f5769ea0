/** Small images, alone and side by side. */

import { rgb } from "d3-color";
import type { Gallery, Tile } from "../generated/messages";
import type { Box, Mark, Stage } from "./marks";
import { fitApart } from "./names";
import { ramp, tint } from "./theme";

const [GAP, CAPTION] = [4, 17];
const [SMALLEST, LARGEST] = [28, 110];

export function tileMarks({ theme }: Stage, tile: Tile, box: Box, signed = false): Mark[] {
  const side = Math.round(Math.sqrt(tile.shades.length));
  const image = new ImageData(side, side);
  const signedColor = ramp(theme, theme.negative, theme.positive);
  for (const [place, shade] of Array.from(tile.shades).entries()) {
    const { r, g, b } = rgb(signed ? signedColor((shade + 1) / 2) : tint(theme, theme.ink, shade));
    image.data.set([r, g, b, 255], 4 * place);
  }
  const [size, marked] = [box.width / side, tile.marked ?? []];
  const outlines = [...new Set(marked)].flatMap((place): Mark[] => {
    const [x, y] = [box.x + (place % side) * size, box.y + Math.floor(place / side) * size];
    const outline: Mark = { kind: "rect", x, y, width: size, height: size, stroke: theme.danger };
    if (marked.length === 1 || size < 14) return [{ ...outline, strokeWidth: size < 8 ? 1.5 : 2 }];
    const number = { text: String(marked.indexOf(place) + 1), x: x + size / 2, y: y + size / 2 };
    return [
      { ...outline, strokeWidth: 2 },
      {
        kind: "text",
        ...number,
        fill: theme.danger,
        halo: theme.paper,
        align: "center",
        bold: true,
        size: 12,
      },
    ];
  });
  return [{ kind: "raster", image, ...box }, { kind: "rect", ...box, stroke: theme.rule }, ...outlines];
}

/** The largest tiles at which all fit; or else as many as fit of the smallest, a class to a column if it can. */
function layout({ width, height }: Stage, { tiles, columns = 0 }: Gallery, smallest: number) {
  const across = (size: number) => Math.max(1, Math.floor(width / (size + GAP)));
  const down = (size: number) => Math.max(1, Math.floor(height / (size + CAPTION)));
  let size = Math.max(smallest, Math.min(LARGEST, Math.floor(height) - CAPTION));
  while (size > smallest && across(size) * down(size) < tiles.length) size--;
  const aligned = columns > 4 && columns <= across(smallest);
  if (aligned) size = Math.max(smallest, Math.min(width / columns - GAP, height - CAPTION, LARGEST));
  const perRow = aligned ? columns : across(size);
  return { size: Math.floor(size), perRow, count: perRow * down(size) };
}

export function galleryMarks(stage: Stage, gallery: Gallery, smallest = SMALLEST): Mark[] {
  const { theme, words } = stage;
  const { size, perRow, count } = layout(stage, gallery, smallest);
  const tiles = gallery.tiles.slice(0, count);
  const captions = tiles.map(({ caption }) => (caption ? words.tell(caption) : ""));
  const fit = fitApart(captions, size + GAP, 12);
  return tiles.flatMap((tile, index): Mark[] => {
    const x = GAP / 2 + (index % perRow) * (size + GAP);
    const y = 1 + Math.floor(index / perRow) * (size + CAPTION);
    const box = { x, y, width: size, height: size };
    const caption = captions[index] ?? "";
    const below = { x: x + size / 2, y: y + size + CAPTION / 2 };
    return [
      ...tileMarks(stage, tile, box, gallery.signed),
      { kind: "rect", ...box, fill: "transparent", tag: tile.tag, hint: caption },
      {
        kind: "text",
        ...below,
        text: fit(caption),
        size: 12,
        fill: theme.muted,
        align: "center",
      },
    ];
  });
}
