/** The Simple layout: a large picture, the working beside it, and one bar. All else comes on request. */

import { useLab } from "../../state/hooks";
import { isCheckingHomework } from "../../state/welcome";
import { addStyles } from "../../styles";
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
import styles from "./simple.css";
import { viewsOf } from "./views";
import { Welcome } from "./Welcome";

addStyles(styles);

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
        <div class="shown">
          {!viewsOf(lab, "model").shown?.wide && <View name="data" />}
          <View name="model" />
        </div>
        <div class="told">
          <View name="worked" />
          <View name="scores" />
          <BookNotes folded />
        </div>
      </div>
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
  const pastes = name === "data" && isCheckingHomework(lab) && !lab.hides("data") && !lab.locks("data");
  return (
    <Pane name={name} tabs={paneTabs(lab)[name]} only={tabbed ? undefined : shown}>
      {name === "data" && !pastes && <ScoreLine />}
      {pastes && (
        <p class="remark type-over">
          {t("welcome.type_over")}
          <Button
            label={t("welcome.paste")}
            class="textual"
            onClick={() => (openerOf(lab).browsing.value = true)}
          />
        </p>
      )}
      {shown !== usual && !tabbed && (
        <IconButton
          icon="close"
          label={t("views.close", { view: t(shown.label) })}
          onClick={() => lab.set(`${name}_tab`, "")}
        />
      )}
    </Pane>
  );
}
