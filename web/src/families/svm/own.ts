/** The user's own line on the plot: its margin, its errors, and the handles by which it is moved. */

import type { Line, Mark, Marker, Point } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import { pointRadius } from "../../figures/points";
import { classColor } from "../../figures/theme";
import { Standing, type SvmOwnLine, type SvmPicture } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { isSeen, MOST_RINGS, placeOfRow, ringOf } from "./rings";
import { rulerMarks } from "./ruler";
import { across, between, distance, footOf, MARGIN_DASH, pathOf, placesOf, segmentsOf } from "./straight";

export function ownUnder(own: SvmOwnLine, picture: SvmPicture, stage: PlotStage): Mark[] {
  const { theme, box } = stage;
  const [from, to] = placesOf(own.ends, stage);
  const line = across(box, from, to);
  const corners = placesOf(own.edges ?? [], stage);
  const edges = own.edges
    ? [...across(box, corners[0], corners[1]), ...across(box, corners[3], corners[2])]
    : [];
  const dashes: Line = { kind: "line", points: segmentsOf(edges), stroke: theme.accent, dash: MARGIN_DASH };
  const slack = segmentsOf(placesOf(own.slack ?? [], stage));
  stage.labels.avoid([{ kind: "line", points: pathOf(line) }, ...handles(own, stage)]);
  const band = { kind: "line", points: pathOf(edges), closed: true } as const;
  // With the SVM on show the shading and the slack are left out, or the two would be hard to tell apart.
  if (own.revealed) return [{ ...band, fill: theme.accent, opacity: 0.1 }, dashes];
  return [
    ...sides(line, placesOf(own.ahead, stage)[0], picture.pairs[0], stage),
    { ...band, fill: theme.paper, opacity: 0.75 },
    dashes,
    { kind: "line", points: slack, stroke: theme.danger, strokeWidth: 1.2, opacity: 0.6 },
  ];
}

/** Each side in the colour of the class that it predicts. `ahead` is on the side of the first. */
function sides(line: [Point, Point], ahead: Point, classes: readonly number[], { theme }: PlotStage): Mark[] {
  const foot = footOf(ahead, ...line);
  const far = distance(...line) / distance(foot, ahead);
  return classes.map((index, side) => {
    const { x, y } = between(foot, ahead, side ? -far : far);
    const beyond = line.map((end) => ({ x: end.x + x - foot.x, y: end.y + y - foot.y })).reverse();
    const points = pathOf([...line, ...beyond]);
    return { kind: "line", points, closed: true, fill: classColor(theme, index), opacity: 0.14 };
  });
}

function gripOf({ words }: PlotStage) {
  return { tag: "own:line", hint: words.t("svm.own.hint.line"), cursor: "move" };
}

/** One at each end to turn the line by, and one between them, which a finger can take without holding. */
function handles({ ends }: SvmOwnLine, stage: PlotStage): Marker[] {
  const { theme, words } = stage;
  const [from, to] = placesOf(ends, stage);
  const look = {
    kind: "marker",
    radius: 8,
    fill: theme.paper,
    stroke: theme.accent,
    strokeWidth: 3,
  } as const;
  const end = { ...look, hint: words.t("svm.own.hint.end"), cursor: "grab" };
  return [
    { ...end, ...from, tag: "own:0" },
    { ...look, ...between(from, to, 0.5), ...gripOf(stage), radius: 4.5, shape: "diamond", strokeWidth: 2 },
    { ...end, ...to, tag: "own:1" },
  ];
}

export function ownOver(own: SvmOwnLine, { scaled }: SvmPicture, stage: PlotStage, lab: Lab): Mark[] {
  const { theme, words, labels, box } = stage;
  const [from, to] = placesOf(own.ends, stage);
  const movable = !stage.saved && !lab.locks("own_line");
  const points = pathOf(across(box, from, to));
  const radius = 1.5 * pointRadius(stage.data) + 1;
  const ringsRound = (rows: ArrayLike<number>, standing: Standing) =>
    Array.from(own.revealed || rows.length > MOST_RINGS ? [] : rows, (row): Marker => {
      return { kind: "marker", ...placeOfRow(stage, row), radius, ...ringOf(theme, standing) };
    });
  const rings = [...ringsRound(own.wrong, Standing.wrong), ...ringsRound(own.touching, Standing.on)].filter(
    isSeen,
  );
  const [near, , far] = placesOf(own.edges ?? [], stage);
  const look = { width: own.score.width, scaled, color: theme.accent, shuns: handles(own, stage) };
  labels.avoid(rings);
  return [
    ...rings,
    { kind: "line", points, stroke: theme.accent, strokeWidth: 2.5, ...(movable && gripOf(stage)) },
    ...(own.edges && !own.revealed ? rulerMarks({ span: [near, far], foot: to, ...look }, stage) : []),
    ...labels.along(
      { text: words.t("svm.label.own"), fill: theme.accent, bold: true, insists: true },
      points,
    ),
    ...(movable ? handles(own, stage) : []),
  ];
}
