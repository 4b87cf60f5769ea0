/** Each activation beside its derivative. */

import { axes } from "../../figures/axes";
import { Labels } from "../../figures/labels";
import type { Mark, Stage } from "../../figures/marks";
import type { ActivationGraph, NetworkPicture } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";

const TITLE = 16;

function graphMarks(stage: Stage, graphs: ActivationGraph[], used: string[]): Mark[] {
  const { theme, words } = stage;
  const columns = stage.width > stage.height * 1.2 ? 3 : 2;
  const [width, height] = [stage.width / columns, stage.height / Math.ceil(graphs.length / columns)];
  const corner = (at: number) => ({ x: (at % columns) * width, y: Math.floor(at / columns) * height });
  const looks = {
    a: { kind: "line", stroke: theme.ink, strokeWidth: 2 },
    slope: { kind: "line", stroke: theme.negative, strokeWidth: 2, dash: [5, 3] as number[] },
  } as const;
  return graphs.flatMap((graph, at): Mark[] => {
    const area = { x: corner(at).x, y: corner(at).y + TITLE, width, height: height - TITLE };
    const range = graph.name === "sigmoid" ? { low: -0.1, high: 1.1 } : { low: -1.2, high: 1.5 };
    const { marks, box, x, y } = axes(stage, { low: -5, high: 5 }, range, { area });
    const curves = (["a", "slope"] as const).map((of) => ({
      ...looks[of],
      points: Array.from(graph.z).flatMap((z, index) => [x(z), y(graph[of][index] as number)]),
    }));
    const labels = new Labels(theme, box).avoid(curves);
    const names = curves.flatMap(({ points, stroke }, which) =>
      labels.along({ text: which ? "f′" : "f", fill: stroke, bold: true }, points),
    );
    const inUse = used.includes(graph.name);
    const text = words.word("activation", graph.name);
    return [
      ...marks,
      { kind: "group", clip: box, marks: curves },
      ...names,
      {
        kind: "text",
        text,
        x: box.x + box.width / 2,
        y: box.y - 12,
        align: "center",
        bold: inUse,
        fill: inUse ? theme.accent : theme.ink,
      },
    ];
  });
}

export function Activations({ picture }: { picture: NetworkPicture }) {
  const { t } = useLab().words;
  const { value: graphs = [] } = useCall("neural.activations", {}, "once");
  const used = picture.layers.map(({ activation }) => activation);
  return (
    <Figure
      name="activations"
      description={t("neural.activations.description")}
      draw={(stage) => graphMarks(stage, graphs, used)}
    />
  );
}
