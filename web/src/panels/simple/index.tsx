/** The Simple layout: a large picture, the working beside it, and one bar. All else comes on request. */

import { useLab } from "../../state/hooks";
import { addStyles } from "../../styles";
import { passFocus } from "../../ui/focus";
import { Button, IconButton } from "../../ui/widgets";
import { ReadingNotes } from "../data";
import { isDrawn } from "../data/Gallery";
import { openerOf } from "../data/opener";
import { BookNotes } from "../lessons/Books";
import { Messages, TargetQuestion } from "../Messages";
import { Pane, type PaneName } from "../Pane";
import { Side } from "../Side";
import { ScoreLine } from "../Status";
import { paneTabs } from "../tabs";
import { Bar } from "./Bar";
import bar from "./bar.css";
import { Introduction, needsIntroduction } from "./Introduction";
import narrow from "./narrow.css";
import frame from "./simple.css";
import { viewsOf } from "./views";
import { Welcome } from "./Welcome";
import welcome from "./welcome.css";

addStyles(frame + welcome + bar + narrow);

/** A table of no more leaves most of the room to the picture. */
const FEW_COLUMNS = 4;

export function Simple() {
  const lab = useLab();
  const drawn = lab.drawer.value;
  return (
    <div class={`body simple ${lab.waiting ? "waiting" : ""} ${drawn ? "adjusting" : ""}`}>
      <Bar />
      <Welcome />
      {drawn && <Side />}
      <div class="stage">
        <div class="talk">
          <TargetQuestion />
          <Messages />
          {!lab.hides("data") && !lab.waiting && <ReadingNotes />}
        </div>
        <Pictures />
        <div class="told">
          <View name="worked" />
          <View name="scores" />
          <BookNotes folded />
        </div>
      </div>
    </div>
  );
}

function Pictures() {
  const lab = useLab();
  const typing = lab.checksHomework;
  // Where the plot is the model's only picture, it stays beside the table that she types in.
  const plot =
    typing && !viewsOf(lab, "model").shown && viewsOf(lab, "data").tabs.find(({ id }) => id === "plot");
  const [data, model, worked] = (["data", "model", "worked"] as const).map(
    (name) => viewsOf(lab, name).shown,
  );
  // The code takes more of the width, and what is left will not hold a table and the model side by side.
  const crowded = model && data?.id === "table" && worked?.id === "code";
  const layout = crowded ? "stacked" : typing && lab.data.columns.length <= FEW_COLUMNS ? "few-columns" : "";
  return (
    <div class={`shown ${layout}`}>
      {(lab.scene.settings.data_tab || !(model?.wide || crowded)) && <View name="data" />}
      {plot ? <Pane name="model" tabs={[]} only={plot} /> : <View name="model" />}
    </div>
  );
}

function View({ name }: { name: PaneName }) {
  const lab = useLab();
  const { t } = lab.words;
  const { shown, usual } = viewsOf(lab, name);
  if (!shown) return null;
  // A table can be looked at in several ways, none of which is the picture of it.
  const tabbed = name === "data" && !isDrawn(lab.scene.data);
  const view = shown.id === "worked" && needsIntroduction(lab) ? { ...shown, View: Introduction } : shown;
  const close = () => {
    lab.set(`${name}_tab`, "");
    passFocus(lab, "[data-menu=views] > button");
  };
  const pastes = name === "data" && lab.checksHomework && !lab.hides("data") && !lab.locks("data");
  return (
    <Pane name={name} tabs={paneTabs(lab)[name]} only={tabbed ? undefined : view}>
      {name === "data" && !pastes && <ScoreLine />}
      {pastes && (
        <p class="remark type-over">
          {t("welcome.type_over")}
          <Button
            label={t("welcome.paste")}
            class="textual"
            onClick={() => (openerOf(lab).typing.value = true)}
          />
        </p>
      )}
      {shown !== usual && !tabbed && (
        <IconButton icon="close" label={t("views.close", { view: t(shown.label) })} onClick={close} />
      )}
    </Pane>
  );
}
