/** What the book's algorithm makes with her function in it, beside what it makes with its own. */

import { axes } from "../../figures/axes";
import { chart } from "../../figures/chart";
import type { Mark, Stage } from "../../figures/marks";
import { contourPoints, gridImage } from "../../figures/surface";
import { signColor } from "../../figures/theme";
import type { GridBoundary, SideBySide } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { InsetView } from "../../ui/Blocks";
import { Figure } from "../../ui/Figure";

export function ExercisePictures({ pictures: { caption, hers, ours } }: { pictures: SideBySide }) {
  const { t } = useLab().words;
  const losses = (stage: Stage) => {
    const curves = [
      { picture: ours, label: t("exercises.ours"), stroke: stage.theme.ink },
      { picture: hers, label: t("exercises.hers"), stroke: stage.theme.accent, dash: [6, 5] },
    ];
    const series = curves.flatMap(({ picture, ...look }) =>
      picture?.kind === "curve"
        ? [{ ...look, xs: Array.from(picture.losses, (_, epoch) => epoch), ys: picture.losses }]
        : [],
    );
    const [across, up] = [{ title: t("exercises.epoch") }, { title: t("exercises.loss") }];
    return chart(stage, { series, across, up }).marks;
  };
  return (
    <figure class="exercise-pictures" data-kind={ours.kind}>
      {ours.kind === "curve" ? (
        <div>
          <div class="inset">
            <Figure name="losses" description={caption} draw={losses} bare />
          </div>
          {!hers && <p class="remark">{t("exercises.no_picture")}</p>}
        </div>
      ) : (
        [hers, ours].map((picture, side) => (
          <div key={side}>
            <h4>{t(side ? "exercises.ours" : "exercises.hers")}</h4>
            {picture?.kind === "inset" && <InsetView name={picture.name} data={picture.data} />}
            {picture?.kind === "boundary" && (
              <div class="inset">
                <Figure
                  name="boundary"
                  description={caption}
                  draw={(stage) => boundary(stage, picture)}
                  bare
                />
              </div>
            )}
            {!picture && <p class="remark">{t("exercises.no_picture")}</p>}
          </div>
        ))
      )}
      <figcaption class="remark">{caption}</figcaption>
    </figure>
  );
}

/** f(x) = 0, with f(x) = ±1 dashed. */
function boundary(stage: Stage, { names, low, high, points, signs, side, values }: GridBoundary): Mark[] {
  const { theme } = stage;
  const [across, up] = [0, 1].map((at) => ({ low: low[at], high: high[at], title: names[at] }));
  const { box, x, y, marks } = axes(stage, across, up, { grid: false });
  const image = gridImage(side, side, (cell) => [
    signColor(theme, values[cell]),
    0.25 * Math.min(1, Math.abs(values[cell])),
  ]);
  const lines = [-1, 0, 1].map(
    (level): Mark => ({
      kind: "line",
      points: contourPoints(values, side, level, box),
      stroke: level ? theme.muted : theme.ink,
      strokeWidth: level ? 1 : 2,
      dash: level ? [4, 3] : undefined,
    }),
  );
  const dots = Array.from(
    signs,
    (sign, row): Mark => ({
      kind: "marker",
      x: x(points[2 * row]),
      y: y(points[2 * row + 1]),
      radius: 3,
      stroke: theme.ink,
      fill: sign > 0 ? theme.ink : theme.paper,
    }),
  );
  const shading: Mark = { kind: "raster", ...box, image, smooth: true };
  return [...marks, { kind: "group", clip: box, marks: [shading, ...lines] }, ...dots];
}
