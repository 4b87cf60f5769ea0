/** The kernel trick in three dimensions. It turns by dragging, or with its sliders. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Point } from "../../figures/marks";
import type { SvmPicture } from "../../generated/messages";
import { useLab, useMotion, useStream } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { Message, Segments } from "../../ui/widgets";
import { scoreText } from "../../words";
import { SvmName, svmKey } from "./shown";
import { type Angles, spaceMarks, tellingTurn } from "./space";

/** The view joins the scene once it has been still this long. */
const SETTLE_MS = 250;
const RISE_MS = 2000;
const DEGREES_A_PIXEL = 0.6;

export function Lift({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const { t, name } = lab.words;
  const { settings } = lab.scene;
  const [x, y] = [lab.data.plot?.x.name ?? "", lab.data.plot?.y.name ?? ""];
  const { value: lift, error } = useStream(
    "svm.lift",
    {},
    svmKey(lab, picture, lab.fit.accepted.value.settings.lift, x, y),
  );
  const turning = useSignal<Angles | null>(null);
  const turnedByHand = useSignal(false); // which cuts the motion short
  useEffect(() => {
    if (turning.value) turnedByHand.value = true;
    const timer = setTimeout(() => {
      if (turning.value) lab.configure({ ...turning.value });
      turning.value = null;
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [turning.value]);
  const risen = useMotion(lift && !turnedByHand.value ? lift.map : null, RISE_MS);
  if (!lift) return <Message notice={error} />;

  const tilt = Number(settings.tilt);
  const angles = turning.value ?? { turn: Number(settings.turn ?? tellingTurn(lift, tilt)), tilt };
  const grab = (_: unknown, start: Point) => (point: Point) => {
    const turn = Math.round(angles.turn + (point.x - start.x) * DEGREES_A_PIXEL);
    const tilt = Math.round(angles.tilt + (point.y - start.y) * DEGREES_A_PIXEL);
    turning.value = { turn: turn - 360 * Math.round(turn / 360), tilt: Math.max(-90, Math.min(90, tilt)) };
  };
  const remark = [
    x === "x1" && y === "x2" ? "" : `x₁ = ${name(x)}, x₂ = ${name(y)}.`,
    t(lift.own ? "svm.lift.own" : "svm.lift.other", { accuracy: scoreText(lift.accuracy, "classification") }),
    lift.map === "squares" && lift.accuracy < 0.8 ? t("svm.lift.blind") : "",
    lift.rows.length < lift.of ? t("svm.gram.some", { count: lift.rows.length, of: lift.of }) : "",
    lift.converged ? "" : t("svm.lift.unconverged"),
  ].join(" ");
  return (
    <>
      <Figure
        name="lift"
        description={remark}
        draw={(stage) => spaceMarks(stage, lab.data, lift, angles, risen.value)}
        onPress={grab}
      />
      <div class="toolbar svm-lift">
        <Segments
          label={t("param.lift")}
          options={["squares", "height"].map((map) => [map, t(`param.lift.is.${map}`)])}
          value={settings.lift}
          onChange={(map) => lab.set("lift", map)}
          disabled={lab.locks("lift")}
        />
        {(["turn", "tilt"] as const).map((angle) => (
          <label key={angle}>
            {t(`param.${angle}`)}
            <input
              type="range"
              min={angle === "turn" ? -180 : -90}
              max={angle === "turn" ? 180 : 90}
              value={angles[angle]}
              onInput={({ currentTarget }) =>
                (turning.value = { ...angles, [angle]: currentTarget.valueAsNumber })
              }
            />
          </label>
        ))}
      </div>
      <p class="remark">
        <SvmName picture={picture} /> {remark}
      </p>
    </>
  );
}
