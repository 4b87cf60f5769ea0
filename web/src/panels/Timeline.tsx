/** Play, pause, step and scrub. */

import type { ComponentChildren } from "preact";
import { familyOf } from "../families";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { SPEEDS } from "../state/player";
import { IconButton, Select } from "../ui/widgets";

/** Go one stride, or a `single` step, forwards or backwards, from the step last asked for. */
export function stride(lab: Lab, direction: 1 | -1, single = false): void {
  const timeline = lab.frame?.timeline;
  if (!timeline || lab.locks("timeline")) return;
  const end = timeline.endless ? Number.POSITIVE_INFINITY : timeline.last;
  const from = Math.min(lab.scene.step ?? timeline.step, end);
  if (from < 0 && direction < 0) return; // practice starts before the first step
  // The result stands just after the last step.
  if (lab.outcome && direction < 0) lab.goTo(from);
  else if (from === end && direction > 0 && !lab.options.value.lesson) lab.goTo(null);
  else lab.goTo(Math.min(single ? from + direction : lab.player.stepAfter(from, direction), end));
}

export function togglePlay(lab: Lab): void {
  const timeline = lab.frame?.timeline;
  if (!timeline || lab.locks("timeline")) return;
  if (lab.player.playing.value) {
    lab.player.pause();
    return;
  }
  if (!timeline.endless && timeline.step === timeline.last) lab.goTo(0);
  void lab.player.play();
}

export function PlayButton({ class: look }: { class?: string }) {
  const lab = useLab();
  const action = lab.player.playing.value ? "pause" : "play";
  return (
    <IconButton
      icon={action}
      class={look}
      label={lab.words.t(`timeline.${action}`)}
      onClick={() => togglePlay(lab)}
    />
  );
}

/** How far and how fast Play goes. */
export function Pace() {
  const lab = useLab();
  const { t } = lab.words;
  const { player } = lab;
  const { TimeTools } = familyOf(lab);
  const strides = lab.frame?.timeline.strides ?? [];
  const speeds = SPEEDS.map((speed): [number, string] => [
    speed,
    Number.isFinite(speed) ? t("timeline.speed.is", { speed }) : t("timeline.flat_out"),
  ]);
  return (
    <div class="pace">
      {TimeTools && lab.frame && <TimeTools picture={lab.frame.picture as never} />}
      {strides.length > 0 && (
        <Select
          label={t("timeline.stride")}
          options={strides.map(({ name }) => [name, t(`timeline.stride.${name}`)])}
          value={player.stride.name}
          onChange={(name) => player.chooseStride(name)}
        />
      )}
      <Select
        label={t("timeline.speed")}
        options={speeds}
        value={player.speed}
        onChange={(speed) => (player.speed = speed)}
      />
    </div>
  );
}

export function Timeline({ children }: { children?: ComponentChildren }) {
  const lab = useLab();
  const { t, tell } = lab.words;
  const { player } = lab;
  const { caption: captionOf } = familyOf(lab);
  const { step = 0, last = 0, endless = false, strides = [], label } = lab.frame?.timeline ?? {};
  const whole = !lab.simple || lab.drawer.value;
  const playing = player.playing.value;
  const place = strides.length > 0 ? "" : t("timeline.place", { step: step + 1, steps: last + 1 });
  const stepCaption = label ? place + tell(label) : "";
  const usual = lab.outcome ? t("result.caption", { outcome: tell(lab.outcome) }) : stepCaption;
  const instead = lab.frame && captionOf?.(lab.frame.picture as never);
  const caption = instead ? t(instead) : usual;
  return (
    <div class="timeline">
      <fieldset aria-label={t("panel.timeline")} disabled={!lab.frame || lab.locks("timeline")}>
        <div class="transport">
          {whole && <IconButton icon="first" label={t("timeline.first")} onClick={() => lab.goTo(0)} />}
          <IconButton icon="back" label={t("timeline.back")} onClick={() => stride(lab, -1)} />
          <PlayButton class="primary play" />
          <IconButton icon="forward" label={t("timeline.forward")} onClick={() => stride(lab, 1)} />
          {whole && (
            <IconButton
              icon="last"
              label={t("timeline.last")}
              onClick={() => lab.goTo(endless ? last : null)}
            />
          )}
        </div>
        <input
          type="range"
          aria-label={t("param.step")}
          aria-valuetext={caption}
          min={0}
          max={last}
          value={lab.scene.step ?? step}
          onInput={(event) => lab.goTo(event.currentTarget.valueAsNumber)}
        />
        <p class="caption" title={caption} aria-live={playing ? "off" : "polite"}>
          {caption}
        </p>
        {whole && <Pace />}
      </fieldset>
      {children}
    </div>
  );
}
