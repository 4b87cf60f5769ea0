/** Presenting: a picture, the working a line at a time beside it, and a bar below. */

import { computed, type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tab } from "../../families/types";
import { LabContext, useLab } from "../../state/hooks";
import { addStyles } from "../../styles";
import { IconButton } from "../../ui/widgets";
import { DataPanel } from "../data";
import { Messages } from "../Messages";
import { Settings, ShownSettings } from "../Settings";
import { Pace, PlayButton } from "../Timeline";
import { Clicker } from "./clicker";
import styles from "./lecture.css";
import { leaf } from "./lines";
import { MainPicture, PictureChoice, SecondPicture, usePictures } from "./Pictures";
import { Script } from "./Script";
import { takeKeys, takeScreen } from "./screen";

addStyles(styles);

export function Lecture() {
  const lab = useLab();
  const [clicker] = useState(() => new Clicker(lab));
  const stage = useRef<HTMLDivElement>(null);
  const drawer = useSignal(false);
  const pictures = usePictures(clicker.audience);
  useLayoutEffect(() => {
    const element = stage.current as HTMLElement;
    const root = element.parentElement as HTMLElement;
    const { audience } = clicker;
    const picture = () => element.querySelector(".projected > .pane-body");
    clicker.report = { turn: (direction) => leaf(picture() ?? element, direction) };
    const place = computed(() => `${lab.frame?.timeline.step} ${lab.lessonPage.value?.number}`);
    const undoings = [
      takeScreen(lab, root),
      takeKeys(lab, clicker, element),
      place.subscribe(() => picture()?.scrollTo(0, 0)),
      audience.motion.follow(audience),
    ];
    return () => {
      for (const undo of undoings) undo();
    };
  }, []);
  return (
    <div ref={stage} class="lecture" tabIndex={-1} style={pictures.table.sizes}>
      <div class="projected">
        <LabContext.Provider value={clicker.audience}>
          <Messages />
          <MainPicture {...pictures} />
        </LabContext.Provider>
        <ShownSettings />
      </div>
      <div class="script">
        <Script clicker={clicker} />
        <LabContext.Provider value={clicker.audience}>
          <SecondPicture {...pictures} />
        </LabContext.Provider>
      </div>
      {drawer.value && (
        <div class="side">
          {!lab.hides("timeline") && !lab.locks("timeline") && <Pace />}
          <Settings />
          <DataPanel />
        </div>
      )}
      <Bar clicker={clicker} drawer={drawer} shown={pictures.shown} />
    </div>
  );
}

function Caption() {
  const lab = useLab();
  const { t, tell } = lab.words;
  const [page, timeline] = [lab.lessonPage.value, lab.frame?.timeline];
  const places = page ? [t("lessons.page", { page: page.number, pages: page.pages })] : [];
  if (lab.outcome) places.push(t("lecture.result"));
  else if (timeline && !lab.hides("timeline")) {
    // A timeline with strides is labelled by place. Any other is labelled by what the step decided.
    const { step, last, label, strides } = timeline;
    places.push(strides.length > 0 ? tell(label) : t("lecture.step", { step: step + 1, steps: last + 1 }));
  }
  return <p class="caption">{places.join(" · ")}</p>;
}

function Bar({ clicker, drawer, shown }: { clicker: Clicker; drawer: Signal<boolean>; shown: Tab[] }) {
  const lab = useLab();
  const { t } = lab.words;
  const timeline = lab.frame?.timeline;
  return (
    <div class="lecture-bar">
      <IconButton icon="back" label={t("lecture.back")} onClick={() => clicker.press(-1)} />
      <IconButton icon="forward" label={t("lecture.forward")} onClick={() => clicker.press(1)} />
      {!lab.hides("timeline") && (
        <fieldset aria-label={t("panel.timeline")} disabled={!timeline || lab.locks("timeline")}>
          <PlayButton />
          <input
            type="range"
            aria-label={t("param.step")}
            min={0}
            max={timeline?.last ?? 0}
            value={lab.scene.step ?? timeline?.step ?? 0}
            onInput={(event) => clicker.jumpTo(event.currentTarget.valueAsNumber)}
          />
        </fieldset>
      )}
      <Caption />
      <PictureChoice shown={shown} />
      {!lab.hides("settings") && (
        <IconButton
          icon="settings"
          label={t("action.drawer")}
          pressed={drawer.value}
          onClick={() => (drawer.value = !drawer.value)}
        />
      )}
      <IconButton icon="close" label={t("lecture.leave")} onClick={() => (lab.presenting.value = false)} />
    </div>
  );
}
