/** The Data panel: choosing a built-in set, or opening a table of one's own. */

import { useLab } from "../../state/hooks";
import { tablesAside } from "../../state/storage";
import { fileOf, turnToTable } from "../../state/tables";
import { addStyles } from "../../styles";
import { Button, IconButton } from "../../ui/widgets";
import { SettingList } from "../Settings";
import cells from "./cells.css";
import panel from "./data.css";
import { GROUPS, isDrawn, Quick, setsOf } from "./Gallery";
import { Notes } from "./Notes";
import { openerOf } from "./opener";

export { Intake } from "./Intake";
export { TableView } from "./TableView";

addStyles(panel + cells);

/** Her work on the built-in set on show, from before a lesson opened that set afresh. */
const EARLIER = "earlier";
const DIE = { d: "M4 4h12v12H4zM7.3 7.3v.1M12.7 7.3v.1M10 10v.1M7.3 12.7v.1M12.7 12.7v.1" };

export function DataPanel() {
  const lab = useLab();
  const { t } = lab.words;
  const opener = openerOf(lab);
  const locked = lab.locks("data");
  if (lab.hides("data")) return null;
  return (
    <section class="data-panel" aria-label={t("panel.data")}>
      <div class="data-line">
        <h2>{t("panel.data")}</h2>
        <Button label={t("data.open")} class="textual" disabled={locked} onClick={opener.pick} />
      </div>
      {!locked && <Quick onMore={() => (opener.browsing.value = true)} />}
      <Chooser />
      <About />
    </section>
  );
}

/** A `plain` one has no die. */
export function Chooser({ plain }: { plain?: boolean }) {
  const lab = useLab();
  const opener = openerOf(lab);
  const { t } = lab.words;
  const { scene } = lab;
  const { data, file, settings } = scene;
  const aside = tablesAside(scene);
  const hasEarlier = scene.aside?.elsewhere?.[data] && !lab.options.value.lesson;
  const choose = (name: string) =>
    aside.includes(name) ? turnToTable(lab, name) : lab.set("data", name === EARLIER ? data : name);
  const reseeds = !plain && "data_seed" in settings && !lab.hides("data_seed") && !lab.locks("data_seed");
  return (
    <fieldset class="data-line" disabled={lab.locks("data")}>
      <select aria-label={t("data.set")} value={data} onChange={(event) => choose(event.currentTarget.value)}>
        {data === "table" && <option value="table">{file ?? t("data.own")}</option>}
        {aside.map((id) => (
          <option key={id} value={id}>
            {fileOf(scene, id) ?? t("data.own")}
          </option>
        ))}
        {hasEarlier && <option value={EARLIER}>{t("data.earlier", { name: t(`dataset.${data}`) })}</option>}
        {GROUPS.map((group) => (
          <optgroup key={group} label={t(`data.group.${group}`)}>
            {setsOf(group).map(({ name }) => (
              <option key={name} value={name}>
                {t(`dataset.${name}`)}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {reseeds && (
        <IconButton
          icon={DIE}
          label={t("data.another")}
          onClick={() => lab.set("data_seed", Number(settings.data_seed) + 1)}
        />
      )}
      {data === "table" && (
        <Button label={t("data.preview")} onClick={() => opener.preview(opener.current)} />
      )}
    </fieldset>
  );
}

/** The settings of the data on show, where it is from, and what was done to it. */
function About() {
  const lab = useLab();
  const { t } = lab.words;
  const { data, settings, edits } = lab.fit.accepted.value;
  // Points have one obvious target, so their own settings take the room.
  const drawn = isDrawn(data);
  const usual = drawn && settings.target === lab.data.columns.at(-1);
  return (
    <>
      {data !== "table" && !("size" in settings) && (
        <p class="remark credit">{t(`dataset.${data}.credit`)}</p>
      )}
      <SettingList groups={usual ? ["data"] : ["data", "prepare"]} place="main" />
      {edits.length > 0 && (
        <div class="data-line">
          <span class="remark">{t("data.edited", { count: edits.length })}</span>
          <Button
            label={t("data.unedit")}
            class="textual"
            disabled={lab.locks("data") || lab.locks("points")}
            onClick={() => lab.change({ unedited: true })}
          />
        </div>
      )}
      {!lab.simple && <ReadingNotes />}
    </>
  );
}

/** What was guessed about the table, and the way back to a file that could not be read. */
export function ReadingNotes() {
  const lab = useLab();
  const { t } = lab.words;
  const opener = openerOf(lab);
  const refused = opener.refused.value;
  // A guessed target is asked about above the pictures. Some notes have a version that points to Preview.
  const notes = lab.data.notices
    .filter(({ key }) => key !== "read.target_guessed")
    .map((note) => (lab.words.has(`${note.key}.panel`) ? { ...note, key: `${note.key}.panel` } : note));
  return (
    <>
      {refused && lab.fit.problem.value && (
        <Button
          label={t("data.preview.refused", { name: refused.name })}
          class="textual"
          onClick={() => opener.preview(refused)}
        />
      )}
      <Notes notes={notes} />
    </>
  );
}
