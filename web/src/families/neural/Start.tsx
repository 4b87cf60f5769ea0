/** The starting weights of a small network, typed into a box each, as an exercise gives them. */

import { range } from "d3-array";
import { useState } from "preact/hooks";
import type { NetworkLayer, NetworkPicture, Notice } from "../../generated/messages";
import type { Texts } from "../../state/drafts";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Setting } from "../../ui/Control";
import { Button, Dialog, Message } from "../../ui/widgets";
import { numberOf, unitName, type Weight, weightName, weightTag } from "./tags";

const SETTING = "initial_weights";

/** The network's shape, if the picture holds every weight. */
function smallShape(lab: Lab): string | undefined {
  const picture = lab.frame?.picture as NetworkPicture | undefined;
  const whole = picture?.family === "neural" && picture.layers.every(({ size, count }) => size === count);
  return whole ? picture.layers.map(({ size }) => size).join() : undefined;
}

export function StartSetting() {
  const lab = useLab();
  return smallShape(lab) ? <StartButton /> : <Setting name={SETTING} />;
}

export function StartButton() {
  const lab = useLab();
  const shape = smallShape(lab);
  const form = `weights ${lab.source.value} ${shape}`;
  return shape && !lab.hides(SETTING) ? <Draft key={form} form={form} /> : null;
}

/** What she has typed, by the weight's tag, outlasts the dialog until it is used. */
function Draft({ form }: { form: string }) {
  const lab = useLab();
  const [open, setOpen] = useState(false);
  const onType = (texts: Texts) => lab.drafts.write(form, texts);
  const label = lab.words.t("neural.typing.open");
  return (
    <div class="network-start-button">
      <Button label={label} disabled={lab.locksSetting(SETTING)} onClick={() => setOpen(true)} />
      {open && <Start texts={lab.drafts.of(form)} onType={onType} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** A decimal or a fraction; otherwise NaN. */
function numberIn(text: string): number {
  const parts = text.normalize("NFKC").replace(/[−–]/g, "-").split("/");
  const [above = Number.NaN, below = 1] = parts.map((part) => (part.trim() ? Number(part) : Number.NaN));
  return parts.length <= 2 && Number.isFinite(above / below) ? above / below : Number.NaN;
}

/** A row for each unit of the layer, with its bias last. */
function rowsOf(layers: NetworkLayer[], layer: number): Weight[][] {
  const sources = range((layers[layer - 1]?.size ?? 0) + 1);
  return range(layers[layer]?.size ?? 0).map((unit) => sources.map((source) => ({ layer, unit, source })));
}

/** Several numbers in one box go on through the weights, or the biases, if there are enough of those. */
function spread(layers: NetworkLayer[], from: Weight, text: string): Texts {
  const isBias = ({ layer, source }: Weight) => source === layers[layer - 1]?.size;
  const alike = range(1, layers.length)
    .flatMap((layer) => rowsOf(layers, layer).flat())
    .filter((weight) => isBias(weight) === isBias(from))
    .map(weightTag);
  const tags = alike.slice(alike.indexOf(weightTag(from)));
  // A lone comma between digits may be a decimal mark, so it parts nothing.
  const parts = text
    .normalize("NFKC")
    .replace(/\s*\/\s*/g, "/")
    .split(/^\s*-?\d+,\d+\s*$/.test(text) ? /\s+/ : /[\s,;[\]()]+/)
    .filter(Boolean);
  const fits = parts.length > 1 && parts.length <= tags.length && !parts.map(numberIn).some(Number.isNaN);
  return fits ? Object.fromEntries(parts.map((part, at) => [tags[at], part])) : {};
}

interface StartProps {
  texts: Texts;
  onType: (texts: Texts) => void;
  onClose: () => void;
}

function Start({ texts, onType, onClose }: StartProps) {
  const lab = useLab();
  const { t, tell } = lab.words;
  const start = useCall("scene.frame_at", { step: 0 }, lab.fitKey.value).value;
  const [refusal, setRefusal] = useState<Notice | null>(null);
  const [checked, setChecked] = useState(false);
  if (!start) return null;
  const { layers } = start.picture as NetworkPicture;
  const numbers = range(1, layers.length);
  // Drawn weights are rounded, so that what she sees is what is used.
  const digits = lab.scene.settings[SETTING] ? 12 : 4;
  const textOf = (weight: Weight) =>
    texts[weightTag(weight)] ?? String(Number(numberOf(layers, weight, "weights")?.toPrecision(digits)));
  const isWrong = (weight: Weight) => Number.isNaN(numberIn(textOf(weight)));
  const wrong = numbers.flatMap((layer) => rowsOf(layers, layer).flat()).find(isWrong);
  const nameOf = (layer: number, unit: number) => {
    const label = layers[layer]?.labels[unit];
    return label ? tell(label) : unitName(layer, unit);
  };

  const startFrom = async (weights: unknown) => {
    const interventions = lab.scene.interventions.filter((made) => !("weight" in made && made.step === 0));
    const refused = await lab.change({ settings: { [SETTING]: weights }, interventions, step: 0 });
    setRefusal(refused);
    if (refused) return;
    onType({});
    onClose();
  };
  const use = (event: Event) => {
    event.preventDefault();
    setChecked(true);
    if (wrong) return;
    const weights = numbers.map((layer) => {
      const rows = rowsOf(layers, layer).map((row) => row.map((weight) => numberIn(textOf(weight))));
      return { W: rows.map((row) => row.slice(0, -1)), b: rows.map((row) => row.at(-1)) };
    });
    void startFrom(weights);
  };
  const box = (weight: Weight) => (
    <td key={weight.source}>
      <input
        type="text"
        aria-label={weightName(layers, weight)}
        title={weightName(layers, weight)}
        aria-invalid={checked && isWrong(weight)}
        autocomplete="off"
        value={textOf(weight)}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onType({ ...texts, [weightTag(weight)]: event.currentTarget.value })}
        onChange={(event) => onType({ ...texts, ...spread(layers, weight, event.currentTarget.value) })}
      />
    </td>
  );
  const mistake = checked &&
    wrong && { key: "neural.typing.not_number", values: { name: weightName(layers, wrong) } };
  return (
    <Dialog title={t("neural.typing.title")} onClose={onClose}>
      <p class="remark">{t("neural.typing.help")}</p>
      <form class="network-start" onSubmit={use}>
        {numbers.map((layer) => (
          <table key={layer}>
            <caption>
              {t(layer === numbers.length ? "neural.typing.output" : "neural.typing.hidden", {
                number: layer,
              })}
            </caption>
            <tbody>
              <tr>
                <td />
                {range(layers[layer - 1]?.size ?? 0).map((source) => (
                  <th key={source} scope="col">
                    {t("neural.typing.from", { unit: nameOf(layer - 1, source) })}
                  </th>
                ))}
                <th scope="col">{t("neural.typing.bias")}</th>
              </tr>
              {rowsOf(layers, layer).map((row, unit) => (
                <tr key={unit}>
                  <th scope="row">{t("neural.typing.to", { unit: nameOf(layer, unit) })}</th>
                  {row.map(box)}
                </tr>
              ))}
            </tbody>
          </table>
        ))}
        <Message notice={mistake || refusal} />
        <div class="toolbar">
          <Button type="submit" label={t("neural.typing.use")} class="primary" />
          {lab.scene.settings[SETTING] !== null && (
            <Button label={t("neural.typing.random")} onClick={() => startFrom(null)} />
          )}
        </div>
      </form>
    </Dialog>
  );
}
