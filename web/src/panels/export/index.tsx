/** The Export dialog: a list of what can be taken away, beside the chosen one. */

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useLab } from "../../state/hooks";
import { addStyles } from "../../styles";
import { Button, Dialog } from "../../ui/widgets";
import styles from "./export.css";
import { OpenModel } from "./OpenModel";
import { Pictures } from "./Pictures";
import { Preview, Result } from "./Preview";

addStyles(styles);

export function ExportDialog() {
  const lab = useLab();
  const { t } = lab.words;
  const atEnd = lab.scene.step === null && !lab.options.value.lesson;
  const [choice, setChoice] = useState(atEnd ? "result" : "step");
  const wordsOf = (name: string) => (name === "step" && atEnd ? "export.last_step" : `export.${name}`);
  useLayoutEffect(() => lab.player.pause(), []);
  const groups = {
    report: lab.hides("save") ? ["result"] : ["result", "pictures"],
    worked: ["step", "solution"],
    model: ["model", ...lab.fit.setup.value.products],
    experiment: ["script", "notebook"],
    open: ["open"],
  };
  const chosen: Record<string, VNode> = { result: <Result />, pictures: <Pictures />, open: <OpenModel /> };
  return (
    <Dialog title={t("action.export")} wide>
      <div class="export">
        <div class="export-choices">
          {Object.entries(groups).map(([group, choices]) => (
            <fieldset key={group}>
              <legend>{t(`export.group.${group}`)}</legend>
              {choices.map((name) => (
                <Button
                  key={name}
                  label={t(wordsOf(name))}
                  data-export={name}
                  aria-pressed={name === choice}
                  onClick={() => setChoice(name)}
                />
              ))}
            </fieldset>
          ))}
        </div>
        <div class="export-chosen">
          {choice !== "open" && <p>{t(`${wordsOf(choice)}.help`)}</p>}
          {chosen[choice] ?? <Preview key={choice} what={choice} />}
        </div>
      </div>
    </Dialog>
  );
}
