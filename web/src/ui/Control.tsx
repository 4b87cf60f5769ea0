/** The control for one parameter, made from its declaration in Python. */

import { useSignal } from "@preact/signals";
import { scaleLinear, scaleLog } from "d3-scale";
import { useEffect, useId } from "preact/hooks";
import type { Control as Declared, Notice } from "../generated/messages";
import { useLab, useSetting } from "../state/hooks";
import { OWN } from "../words";
import { Button, IconButton, Message, Segments, Select } from "./widgets";

interface FieldProps {
  control: Declared;
  family: string;
  value: unknown;
  onChange: (value: unknown) => void;
  /** What was typed, for Python to read. */
  onType: (text: string) => void;
  disabled?: boolean;
  problem?: Notice | null;
  /** One control and no more: a slider if it has one, with its value in plain text. */
  plain?: boolean;
}

export function isAboutData({ group }: { group: string }): boolean {
  return group === "data" || group === "prepare";
}

/** The control for one of the scene's settings. */
export function Setting({ name, plain }: { name: string; plain?: boolean }) {
  const lab = useLab();
  const value = useSetting(name);
  const control = lab.controls.find((candidate) => candidate.name === name);
  if (!control || lab.hides(name)) return null;
  const problem = lab.fit.problem.value;
  return (
    <Field
      control={control}
      plain={plain}
      family={lab.family.value}
      value={value}
      onChange={(value) => lab.set(name, value)}
      onType={(text) => lab.type(name, text)}
      disabled={lab.locksSetting(name)}
      problem={problem?.values.setting === name ? problem : null}
    />
  );
}

interface ChoiceProps<Value> {
  name: string;
  options: [Value, string][];
  value: Value;
  sideBySide?: boolean;
}

/** A setting in a pane's toolbar, where the pane knows best what there is to choose from. */
export function SettingChoice<Value>({ name, sideBySide, ...choice }: ChoiceProps<Value>) {
  const lab = useLab();
  const Choice = sideBySide ? Segments<Value> : Select<Value>;
  const onChange = (value: Value) => lab.set(name, value);
  if (lab.hides(name)) return null;
  return <Choice label={lab.words.param(name)} disabled={lab.locks(name)} onChange={onChange} {...choice} />;
}

export function Field(props: FieldProps) {
  const { control, family, onChange, disabled, problem } = props;
  const value = props.value === "auto" ? (control.automatic ?? props.value) : props.value;
  const { words, desk } = useLab();
  const id = useId();
  const helping = useSignal(false);
  const text = (suffix: string) => words.param(control.name, suffix, family);
  const { kind, names, many, optional, slider } = control;
  const hasOwn =
    kind === "word" && (value === OWN || desk.parts.value.some(({ setting }) => setting === control.name));
  const worded = [...new Set([...control.words, ...(hasOwn ? [OWN] : [])])].map((word): [unknown, string] => [
    word,
    words.word(control.name, word, family),
  ]);
  const listed = names ? !many : kind === "word" && !Array.isArray(value);

  let input = <Typed {...props} id={id} />;
  if (kind === "bool") {
    const flip = () => onChange(!value);
    input = <input id={id} type="checkbox" checked={value === true} disabled={disabled} onChange={flip} />;
  } else if (listed) {
    const none: [unknown, string][] = optional ? [[null, words.t("control.none")]] : [];
    const options = [
      ...none,
      ...(names?.map((name): [unknown, string] => [name, words.name(name)]) ?? worded),
    ];
    input = <Select id={id} label={text("")} {...{ options, value, onChange, disabled }} />;
  }
  if (props.plain) {
    const slides = slider && !many;
    return (
      <fieldset class="knob" data-knob={control.name} title={text(".help")} disabled={disabled}>
        <span>{text("")}</span>
        {slides ? <Slider {...props} span={slider} label={text("")} /> : input}
        {slides && <b>{value === null || value === "inf" ? "∞" : String(value)}</b>}
      </fieldset>
    );
  }
  const extras: [unknown, string][] = kind === "word" ? [] : [...worded];
  if (control.infinite) extras.push(["inf", "∞"]);

  return (
    <fieldset class="control" data-setting={control.name} disabled={disabled}>
      <div class="control-line">
        <label for={id} title={text(".help")}>
          {text("")}
        </label>
        <IconButton
          icon="help"
          class="help"
          label={words.t("control.help", { name: text("") })}
          pressed={helping.value}
          onClick={() => (helping.value = !helping.value)}
        />
        {!(names && many) && input}
      </div>
      {names && many && <NameList {...props} id={id} names={names} />}
      {((slider && !many) || extras.length > 0) && (
        <div class="control-line">
          {slider && !many && <Slider {...props} span={slider} label={text("")} />}
          {extras.map(([extra, label]) => (
            <Button
              key={label}
              label={label}
              class="chip"
              aria-pressed={extra === value}
              onClick={() => onChange(extra)}
            />
          ))}
        </div>
      )}
      {helping.value && <p class="remark">{text(".help")}</p>}
      <Message notice={problem} family={family} />
    </fieldset>
  );
}

function Typed({ id, control, family, value, problem, onType }: FieldProps & { id: string }) {
  const { t, word } = useLab().words;
  // A word that stands for a number is shown, and may be typed, as its button has it.
  const labels = new Map<unknown, string>(
    control.kind === "word" ? [] : control.words.map((one) => [one, word(control.name, one, family)]),
  );
  const typing = useSignal<string | null>(null); // so that frames arriving meanwhile leave the text alone
  const sent = useSignal<string | null>(null); // which stays, to be corrected, for as long as it is refused
  useEffect(() => {
    sent.value = null;
  }, [JSON.stringify(value)]);
  const plain = Array.isArray(value) ? value.join(", ") : (labels.get(value) ?? String(value));
  const shown = value === null ? "" : control.kind === "json" ? JSON.stringify(value) : plain;
  const commit = () => {
    const text = typing.value?.normalize("NFKC").trim().replace("∞", "inf");
    if (text === undefined) return;
    [sent.value, typing.value] = [typing.value, null];
    if (text === shown && !problem) return;
    const meant = control.words.find((one) => labels.get(one) === text) ?? text;
    onType(meant === "" && control.optional ? "none" : meant);
  };
  return (
    <input
      id={id}
      type="text"
      class={control.many || control.kind === "json" || control.kind === "word" ? "long" : ""}
      value={typing.value ?? (problem ? sent.value : null) ?? (shown === "inf" ? "∞" : shown)}
      placeholder={control.optional || (control.many && shown === "") ? t("control.none") : ""}
      autocomplete="off"
      spellcheck={false}
      onInput={(event) => (typing.value = event.currentTarget.value)}
      // Not on "change", which a browser does not fire for a text that ends as it began.
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && !event.isComposing && commit()}
    />
  );
}

const NOTCHES = 100;

type SliderProps = FieldProps & { span: [number, number]; label: string };

function Slider({ control, value, onChange, span, label }: SliderProps) {
  const counts = control.kind === "int" && !control.log;
  const notches = counts ? Math.min(NOTCHES, span[1] - span[0]) : NOTCHES;
  const scale = (control.log ? scaleLog() : scaleLinear()).domain(span).range([0, notches]).clamp(true);
  // "No limit" lies one notch past the far end.
  const open = control.optional && counts;
  const place = typeof value === "number" ? scale(Math.max(value, span[0])) : notches + Number(open);
  const slide = (notch: number) => {
    const exact = scale.invert(notch);
    const places = Math.max(
      0,
      2 - Math.floor(Math.log10(span[1] - span[0]) + 0.3) - 1 + Number(!control.log),
    );
    const rounded = control.log ? Number(exact.toPrecision(2)) : Number(exact.toFixed(places));
    const next = notch > notches ? null : control.kind === "int" ? Math.round(rounded) : rounded;
    if (next !== value) onChange(next);
  };
  const idle = typeof value !== "number" && value !== "inf" && !open;
  return (
    <input
      type="range"
      class={idle ? "idle" : ""}
      aria-label={label}
      aria-valuetext={String(value ?? "∞")}
      min={0}
      max={notches + Number(open)}
      value={idle ? notches / 2 : place}
      onInput={(event) => slide(event.currentTarget.valueAsNumber)}
    />
  );
}

/** Names to switch on and off. They are kept in the order chosen, which matters to an `…_order`. */
function NameList({ id, control, names, value, onChange }: FieldProps & { id: string; names: string[] }) {
  const { words } = useLab();
  const chosen = (value ?? []) as string[];
  const toggle = (name: string) => {
    const next = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    onChange(next.length === 0 && control.optional ? null : next);
  };
  return (
    <div id={id} class="chips">
      {names.map((name) => (
        <button
          key={name}
          type="button"
          class="chip"
          aria-pressed={chosen.includes(name)}
          onClick={() => toggle(name)}
        >
          {control.name.endsWith("_order") && chosen.includes(name) && `${chosen.indexOf(name) + 1}. `}
          {words.name(name)}
        </button>
      ))}
    </div>
  );
}
