/** The diagram, with the controls that change the network and its training. */

import type { NetworkPicture } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { SettingChoice } from "../../ui/Control";
import { Figure } from "../../ui/Figure";
import { Button, IconButton } from "../../ui/widgets";
import { diagram } from "./diagram";
import { useWeightDrag } from "./dragging";
import {
  act,
  addLayer,
  canReshape,
  hasHiddenLayer,
  removeLayer,
  setRate,
  setWeight,
  toggleDerived,
} from "./editing";
import { NumberBox } from "./NumberBox";
import { StartButton } from "./Start";
import { useSignals } from "./signals";
import { weightName, weightOf } from "./tags";
import { WeightCurve } from "./WeightCurve";

const DERIVED = { squares: "x²", products: "x₁x₂", sines: "sin x" };
const EDGES = ["weights", "gradients"] as const;

export function Network({ picture }: { picture: NetworkPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const edges = lab.scene.settings.edges === "gradients" ? "gradients" : "weights";
  const editable = canReshape(lab);
  const shape = picture.layers.map(({ size }) => size).join("–");
  const pick = (tag: string | undefined) =>
    tag?.startsWith("do:") ? act(lab, tag) : lab.choose(tag ?? null);
  const hand = useWeightDrag(picture);
  const frontNow = useSignals(picture);
  const [curve, hold] = [picture.loss_curve, hand.hold.value];
  // A curve that appears during a drag floats over the diagram, which must not move under the hand.
  const floats = hold && !hold.curve ? `floats ${hold.late ? "early" : ""}` : "";
  const options = {
    edges,
    editable,
    traced: lab.focus,
    draggable: hand.allowed,
    pull: hold?.pull ?? 0,
  } as const;
  return (
    <>
      <div class={`network-pair ${floats} ${hold ? "held" : ""}`}>
        <Figure
          name="network"
          description={t("neural.diagram.description", { shape })}
          draw={(stage) => diagram(stage, picture, { ...options, front: frontNow() })}
          onPick={pick}
          onPress={hand.pull}
          onKey={(event, tag) => hand.nudge(event, tag, { ArrowUp: 1, ArrowDown: -1 })}
        />
        {curve && <WeightCurve picture={picture} curve={curve} hand={hand} />}
      </div>
      <div class="toolbar">
        <span class="on-request">
          <SettingChoice
            name="edges"
            options={EDGES.map((name) => [name, t(`param.edges.is.${name}`)])}
            value={edges}
            sideBySide
          />
        </span>
        <span class="network-weight">
          <WeightBox picture={picture} />
        </span>
        {lab.checksHomework && <StartButton />}
        {editable && !weightOf(lab.focus) && <Shape picture={picture} />}
      </div>
    </>
  );
}

function Shape({ picture }: { picture: NetworkPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const derived = (lab.scene.settings.derived_inputs ?? []) as string[];
  return (
    <>
      <span class="network-group">
        {t("neural.layers")}
        <IconButton
          icon="minus"
          label={t("neural.do.remove_last")}
          onClick={() => removeLayer(lab)}
          disabled={!hasHiddenLayer(picture.layers)}
        />
        <IconButton icon="plus" label={t("neural.do.add_layer")} onClick={() => addLayer(lab)} />
      </span>
      {!lab.hides("derived_inputs") && (
        <fieldset
          class="network-group on-request"
          aria-label={t("param.derived_inputs")}
          disabled={lab.locks("derived_inputs")}
        >
          {Object.entries(DERIVED).map(([kind, symbol]) => (
            <Button
              key={kind}
              label={symbol}
              class="chip"
              title={`${t("param.derived_inputs")}: ${lab.words.word("derived_inputs", kind)}`}
              aria-pressed={derived.includes(kind)}
              onClick={() => toggleDerived(lab, kind)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

function WeightBox({ picture }: { picture: NetworkPicture }) {
  const lab = useLab();
  const weight = weightOf(lab.focus);
  const value = picture.loss_curve?.value;
  if (!weight || value === undefined) return null;
  return (
    <NumberBox
      key={lab.focus}
      label={`${weightName(picture.layers, weight)} =`}
      title={lab.words.t("neural.set_weight")}
      value={value}
      onChange={(typed) => setWeight(lab, picture, weight, typed)}
      disabled={lab.locks("settings")}
    />
  );
}

/** The learning rate from this moment on, and a way to take back everything that was changed by hand. */
export function RateTools({ picture }: { picture: NetworkPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const changes = lab.scene.interventions.length;
  const locked = lab.locksSetting("learning_rate_init");
  if (lab.hides("learning_rate_init")) return null;
  return (
    <div class="toolbar network-rate">
      <NumberBox
        label={t("neural.rate_now")}
        title={t("neural.rate_now.help")}
        value={picture.rate}
        onChange={(rate) => setRate(lab, rate)}
        disabled={locked}
      />
      {changes > 0 && (
        <IconButton
          icon="erase"
          label={t("neural.clear_changes", { count: changes })}
          disabled={locked}
          onClick={() => lab.intervene([], lab.scene.step)}
        />
      )}
    </div>
  );
}
