/** What the lab has to say about the work: errors, questions, warnings and remarks, each with its way out. */

import { useSignal } from "@preact/signals";
import { familyOf } from "../families";
import { useLab } from "../state/hooks";
import { save } from "../state/saving";
import { saveSceneFile } from "../state/scene-file";
import { tablesAside } from "../state/storage";
import { fileOf, turnToTable } from "../state/tables";
import { passFocus } from "../ui/focus";
import { Button, IconButton, Message, Select } from "../ui/widgets";
import { CodeMessage, pageAtFault } from "./code";
import { Remark } from "./Remark";
import { unknownParts } from "./share/parts";

function Dismiss({ onClick }: { onClick: () => void }) {
  return <IconButton icon="close" label={useLab().words.t("action.close")} onClick={onClick} />;
}

export function Messages() {
  const lab = useLab();
  const { t } = lab.words;
  const state = lab.transport.state.value;
  const [problem, failure] = [lab.fit.problem.value, lab.fit.failure.value];
  const culprit = lab.controls.find(({ name }) => name === problem?.values.setting);
  const besideControl =
    culprit &&
    (!lab.simple || lab.drawer.value) &&
    culprit.place !== "hidden" &&
    !lab.hides(culprit.name) &&
    !lab.hides("settings");
  const sample = Number((failure ?? problem)?.values.sample);
  const unstarted = failure?.key === "error.nothing_to_learn";
  const strange = unknownParts(lab);
  return (
    <div class="messages">
      {state.phase === "failed" && (
        <Message notice={state.reason}>
          {lab.transport.retry && (
            <Button label={t("action.retry")} onClick={() => lab.transport.retry?.()} />
          )}
        </Message>
      )}
      <Message notice={besideControl ? null : problem}>
        <Dismiss onClick={() => lab.report(null)} />
      </Message>
      <CodeMessage />
      <Message notice={pageAtFault(lab) ? null : failure} quiet={unstarted}>
        {sample > 0 && (
          <Button label={t("action.sample", { count: sample })} onClick={() => lab.set("sample", sample)} />
        )}
        {!unstarted && lab.history.canUndo && <Button label={t("action.take_back")} onClick={lab.undo} />}
      </Message>
      <WayBack />
      <Lost />
      <Unstored />
      {strange.length > 0 && (
        <Message notice={{ key: "share.unknown_parts", values: { names: strange.join(", ") } }} warning />
      )}
      {!lab.waiting &&
        lab.frame?.notices
          .filter((notice) => !(lab.resultShown.value && notice.values.offer))
          .filter((notice) => !lab.desk.told.value.includes(notice.key))
          .filter((notice) => !familyOf(lab).tellsItself?.(lab, notice))
          .map((notice) => <Remark key={JSON.stringify(notice)} notice={notice} />)}
    </div>
  );
}

/** After a lesson or a book's example, to the work that it displaced. */
function WayBack() {
  const lab = useLab();
  const { t } = lab.words;
  const dismissedIn = useSignal(-1);
  const { scene } = lab;
  const back = scene.aside?.detour?.back;
  if (!back || !scene.aside?.elsewhere?.[back] || lab.options.value.lesson || lab.locks("data")) return null;
  if (dismissedIn.value === lab.serial.value) return null;
  const isTable = tablesAside(scene).includes(back);
  const name = isTable ? (fileOf(scene, back) ?? t("data.own")) : t(`dataset.${back}`);
  const goBack = () => {
    passFocus(lab, ".timeline .play");
    void (isTable ? turnToTable(lab, back) : lab.change({ data: back, resume: true }));
  };
  return (
    <Message notice={{ key: "work.waiting", values: { file: name } }} quiet>
      <Button label={t("work.back")} onClick={goBack} />
      <Dismiss onClick={() => (dismissedIn.value = lab.serial.value)} />
    </Message>
  );
}

function Lost() {
  const lab = useLab();
  const { t, tell } = lab.words;
  const texts = new Set(lab.lost.value.map((notice) => tell(notice)));
  if (texts.size === 0) return null;
  return (
    <div class="message warning lost" role="status">
      <span>{[...texts].join(" ")}</span>
      <Button label={t("action.undo")} onClick={lab.undo} />
      <Dismiss onClick={() => (lab.lost.value = [])} />
    </div>
  );
}

function Unstored() {
  const lab = useLab();
  const dismissedOn = useSignal("");
  if (!lab.unstored.value || dismissedOn.value === lab.source.value) return null;
  const download = async () => saveSceneFile((await save(lab, "whole")).work);
  return (
    <Message notice={{ key: "work.unstored", values: {} }} warning>
      <Button label={lab.words.t("share.scene_file.save")} onClick={download} />
      <Dismiss onClick={() => (dismissedOn.value = lab.source.value)} />
    </Message>
  );
}

/** Everything else follows from the target, so a guess at it is confirmed first. */
export function TargetQuestion() {
  const lab = useLab();
  const { t, name } = lab.words;
  const { columns, target, notices } = lab.data;
  const guessed = notices.some(({ key }) => key === "read.target_guessed");
  if (!guessed || lab.notes.value.unconfirmed !== lab.source.value) return null;
  const confirm = () => {
    lab.note("unconfirmed");
    passFocus(lab, ".timeline .play");
  };
  const choose = async (column: string) => (await lab.change({ settings: { target: column } })) ?? confirm();
  return (
    <fieldset class="message target-question" aria-label={t("data.confirm")}>
      <span>
        <b>{t("data.confirm")}</b> {t("data.confirm.guess")}
      </span>
      <Select
        label={t("data.confirm")}
        options={columns.map((column) => [column, name(column)])}
        value={target}
        onChange={choose}
      />
      <Button label={t("data.confirm.yes")} class="primary" onClick={confirm} />
    </fieldset>
  );
}
