/** The loss as a graph, with every training row at its place on it. */

import { extent } from "d3-array";
import { axes } from "../../figures/axes";
import { Labels } from "../../figures/labels";
import type { Box, Line, Mark, Stage } from "../../figures/marks";
import { pointMarks } from "../../figures/points";
import type { DataFacts, SvmPicture } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { brief, type Words } from "../../words";
import { byRow } from "./kkt";
import { SvmName } from "./shown";
import { segmentsOf } from "./straight";

const MOST_STEMS = 300;
const TITLE = 20;

interface Losses {
  title: string;
  own: boolean;
  fit: ArrayLike<number>;
  losses: ArrayLike<number>;
}

/** Her line's, and the SVM's unless its answer is hidden. */
function graphsOf({ own, rows }: SvmPicture, { t }: Words): Losses[] {
  const title = (whose: string, loss: number) => t("svm.hinge.total", { whose, loss: brief(loss, 4) });
  const svm = { ...rows, own: false, title: title("SVM", own?.rival?.loss ?? rows.loss) };
  if (!own) return [svm];
  return [
    { ...own, own: true, title: title(t("svm.tab.own"), own.score.loss) },
    ...(own.revealed ? [svm] : []),
  ];
}

function hingeMarks(stage: Stage, data: DataFacts, picture: SvmPicture): Mark[] {
  const graphs = graphsOf(picture, stage.words);
  const { epsilon } = picture;
  // The graphs share their axes, so that they can be compared.
  const bends = epsilon === null ? [-1, 2] : [-2 * epsilon, 2 * epsilon];
  const [least = 0, most = 0] = extent([...graphs.flatMap(({ fit }) => Array.from(fit)), ...bends]);
  const spare = 0.05 * (most - least) || 1;
  const beside = stage.width > 1.3 * stage.height;
  const [width, height] = [
    stage.width / (beside ? graphs.length : 1),
    stage.height / (beside ? 1 : graphs.length),
  ];
  return graphs.flatMap((graph, at) => {
    const area = {
      x: beside ? at * width : 0,
      y: (beside ? 0 : at * height) + TITLE,
      width,
      height: height - TITLE,
    };
    return graphMarks(stage, data, picture, graph, area, [least - spare, most + spare]);
  });
}

function graphMarks(
  stage: Stage,
  data: DataFacts,
  { epsilon, rows }: SvmPicture,
  graph: Losses,
  area: Box,
  [low, high]: [number, number],
): Mark[] {
  const { theme, words } = stage;
  const classifies = epsilon === null;
  const [fits, heights] = classifies
    ? [
        [low, 1, high],
        [1 - low, 0, 0],
      ]
    : [
        [low, -epsilon, epsilon, high],
        [-low - epsilon, 0, 0, high - epsilon],
      ];
  const top = Math.max(...heights);
  const frame = axes(
    stage,
    { low, high, title: classifies ? "y·f(x)" : "y − f(x)" },
    { low: -0.08 * top, high: 1.1 * top, title: words.t(classifies ? "svm.hinge.svc" : "svm.hinge.svr") },
    { area, grid: false },
  );
  const { box, x, y } = frame;
  const color = graph.own ? theme.accent : theme.ink;
  const curve: Line = {
    kind: "line",
    points: fits.flatMap((fit, at) => [x(fit), y(heights[at])]),
    stroke: color,
    strokeWidth: 2,
  };
  const [from, to] = classifies ? [0, 1] : [-epsilon, epsilon];
  const band: Mark = { kind: "rect", ...box, x: x(from), width: x(to) - x(from), fill: color, opacity: 0.07 };

  const places = Array.from(graph.fit, (fit, at) => ({ x: x(fit), y: y(graph.losses[at]) }));
  const losing = places.filter((_, at) => graph.losses[at] > 0);
  const stems = losing.length <= MOST_STEMS ? losing.flatMap((place) => [place, { ...place, y: y(0) }]) : [];
  const [xs, ys] = [graph.fit, graph.losses].map((values) => byRow(values, rows.rows, data));

  const labels = new Labels(theme, box).avoid([curve]);
  const zone = (key: string, left: number, right: number) => {
    const centres = (left === from ? [30, 48] : [12, 48]).map((down) => ({
      x: x((left + right) / 2),
      y: box.y + down,
    }));
    return labels.at({ text: words.t(key), fill: theme.muted }, centres);
  };
  const zones = classifies
    ? [zone("svm.hinge.inside", 0, 1), zone("svm.hinge.wrong", low, 0), zone("svm.hinge.clear", 1, high)]
    : [zone("svm.standing.svr.clear", from, to)];
  return [
    band,
    ...frame.marks,
    { kind: "text", text: graph.title, x: box.x, y: box.y - 13, fill: color, bold: true },
    { kind: "line", points: segmentsOf(stems), stroke: theme.danger, opacity: 0.35 },
    curve,
    ...zones.flat(),
    ...pointMarks(stage, data, { ...frame, xs, ys, plain: !classifies }),
  ];
}

export function Hinge({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const about = lab.words.t(picture.epsilon === null ? "svm.hinge.about.svc" : "svm.hinge.about.svr");
  const totals = graphsOf(picture, lab.words).map(({ title }) => title);
  return (
    <>
      <Figure
        name="hinge"
        description={`${about} ${totals.join("; ")}`}
        draw={(stage) => hingeMarks(stage, lab.data, picture)}
      />
      <p class="remark">
        <SvmName picture={picture} /> {about}
      </p>
    </>
  );
}
