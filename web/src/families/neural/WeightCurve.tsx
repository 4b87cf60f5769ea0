/** The loss against the chosen weight, with its tangent, and a ball to drag along it. */

import { useRef } from "preact/hooks";
import { type Axes, axes } from "../../figures/axes";
import { Labels } from "../../figures/labels";
import type { Mark, Point, Stage } from "../../figures/marks";
import { signColor } from "../../figures/theme";
import type { LossCurve, NetworkPicture } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { brief } from "../../words";
import type { WeightDrag } from "./dragging";
import { nameOfTag } from "./tags";

const TITLE = 20;
/** Half the tangent's length, in pixels. */
const TANGENT = 60;
const KEYS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

function frameOf(stage: Stage, { values, losses }: LossCurve, name: string): Axes {
  const [lowest, highest] = [Math.min(...Array.from(losses)), Math.max(...Array.from(losses))];
  const margin = 0.22 * Math.max(highest - lowest, 1e-6 * highest);
  const height = Math.min(stage.height - TITLE, stage.width);
  return axes(
    stage,
    { title: name, low: values[0], high: values[values.length - 1] },
    { low: lowest - margin, high: highest + margin },
    { area: { x: 0, y: (stage.height + TITLE - height) / 2, width: stage.width, height }, grid: false },
  );
}

function curveMarks(stage: Stage, frame: Axes, curve: LossCurve, draggable: boolean): Mark[] {
  const { theme, words } = stage;
  const { box, x, y } = frame;
  const points = Array.from(curve.values).flatMap((value, at) => [x(value), y(curve.losses[at])]);
  const ball = { x: x(curve.value), y: y(curve.loss) };
  const angle = Math.atan2(y(curve.loss + curve.slope) - ball.y, x(curve.value + 1) - ball.x);
  const [across, down] = [TANGENT * Math.cos(angle), TANGENT * Math.sin(angle)];
  const tangent = [ball.x - across, ball.y - down, ball.x + across, ball.y + down];
  const lines: Mark[] = [
    { kind: "line", points, stroke: theme.ink, strokeWidth: 2 },
    { kind: "line", points: tangent, stroke: theme.accent, strokeWidth: 2.5 },
  ];
  const look = { radius: 7, fill: signColor(theme, curve.value), stroke: theme.paper, strokeWidth: 1.5 };
  const cursor = draggable ? "ew-resize" : undefined;
  const handle: Mark = { kind: "marker", ...ball, ...look, tag: curve.weight, cursor };
  const labels = new Labels(theme, box).avoid([...lines, handle]);
  const slope = { text: words.t("neural.slope", { slope: brief(curve.slope) }), fill: theme.accent };
  const near = [0, 1, -1].map((way) => ({ x: ball.x + way * across, y: ball.y + way * down }));
  const above = [0.5, 0.25, 0.75].map((share) => ({ x: box.x + share * box.width, y: box.y + 10 }));
  const beside = labels.beside(slope, near, 12);
  const named = beside.length > 0 ? beside : labels.at({ ...slope, insists: true }, above);
  return [
    ...frame.marks,
    { kind: "text", text: titleOf(words, curve), x: 4, y: box.y - 16, fill: theme.ink, bold: true },
    { kind: "group", clip: box, marks: lines },
    handle,
    ...named,
  ];
}

function titleOf({ t }: Stage["words"], { of, rows, loss }: LossCurve): string {
  return t(`neural.loss_of.${of}`, { rows, loss: brief(loss, 4) });
}

interface Props {
  picture: NetworkPicture;
  curve: LossCurve;
  hand: WeightDrag;
}

export function WeightCurve({ picture, curve: now, hand }: Props) {
  const { words } = useLab();
  const name = nameOfTag(picture.layers, now.weight);
  const held = hand.hold.value?.curve;
  const holds = held?.weight === now.weight && Math.abs(now.value) <= -held.values[0];
  const curve = holds ? { ...now, values: held.values, losses: held.losses } : now;
  const frame = useRef<Axes>(null);
  const draw = (stage: Stage) => {
    const drawn = frameOf(stage, curve, name);
    if (!stage.saved) frame.current = drawn;
    return curveMarks(stage, drawn, curve, hand.allowed);
  };
  const press = () => {
    const scale = frame.current?.x.copy().clamp(true);
    return scale && hand.drag(curve.weight, ({ x }: Point) => [scale.invert(x), 0]);
  };
  const values = { name, value: brief(curve.value), slope: brief(curve.slope), title: titleOf(words, curve) };
  return (
    <Figure
      name="weight-loss"
      description={words.t("neural.weight_curve.description", values)}
      draw={draw}
      onPress={press}
      onPick={() => {}} // a click here must not let go of the weight
      onKey={(event) => hand.nudge(event, curve.weight, KEYS)}
    />
  );
}
