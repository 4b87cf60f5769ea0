/** The pages of the Code pane. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Notice, PartPage } from "../../generated/messages";
import { SCRATCH } from "../../state/desk";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Button, Message } from "../../ui/widgets";
import { OWN } from "../../words";
import { useExercisePages } from "./ExercisePage";

export interface CodePage {
  /** The scene keeps its text under this. */
  name: string;
  label: string;
  /** Its heading in the list of pages. */
  group?: string;
  /** What its button says, if not "Run". */
  action?: string;
  /** What it holds at first. */
  example: string;
  about: ComponentChildren;
  /** Under the editor. */
  below?: ComponentChildren;
  /** Follows a run that ended well. */
  ran?(): Promise<unknown>;
  /** The text as a program, if it is not one by itself. */
  script?(text: string): Promise<string>;
}

const SCRATCH_EXAMPLE = `print(X.shape)
print(X[:3], y[:3])
print(model.score(X, y))
`;

/** The parts of this family, and any other for which someone else's code has come. None until Python has answered. */
export function usePages(): { pages: CodePage[]; error?: Notice } {
  const lab = useLab();
  const { t } = lab.words;
  const { value: parts, error } = useCall("own.pages", {}, "once");
  const { pages: exercises, error: failure } = useExercisePages();
  if (!parts || !exercises) return { pages: [], error: error ?? failure };
  const { family } = lab.fit.setup.value;
  const scratch: CodePage = {
    name: SCRATCH,
    label: t("own.scratch"),
    example: SCRATCH_EXAMPLE,
    about: <p>{t("own.scratch.about")}</p>,
    script: (text) => lab.client.call("own.scratch_script", { text, lang: lab.lang.value }),
  };
  const isForeign = ({ name, example }: Pick<CodePage, "name" | "example">) =>
    lab.desk.originOf(name, lab.desk.textOf(name, example), example) === "foreign";
  const others = parts.filter((part) => part.family !== family && isForeign(part));
  const listed = [...parts.filter((part) => part.family === family), ...others];
  const set = exercises.filter((page) => page.family === family || isForeign(page));
  return { pages: [...listed.map((part) => pageOf(lab, part)), ...set, scratch] };
}

function pageOf(lab: Lab, part: PartPage): CodePage {
  const { t } = lab.words;
  return {
    name: part.name,
    label: t(`own.${part.name}`),
    group: t("own.group"),
    example: part.example,
    about: <p>{t(`own.${part.name}.about`)}</p>,
    below: <PartReport part={part} />,
    ran: async () => canChoose(lab, part) && !isChosen(lab, part) && lab.set(part.setting, OWN),
  };
}

const hasSetting = (lab: Lab, { setting }: PartPage) => lab.controls.some(({ name }) => name === setting);
const canChoose = (lab: Lab, part: PartPage) => hasSetting(lab, part) && !lab.locksSetting(part.setting);
const isChosen = (lab: Lab, { setting }: PartPage) => [lab.scene.settings[setting]].flat().includes(OWN);

/** Whether the model uses it, and what trying it showed. */
function PartReport({ part }: { part: PartPage }) {
  const lab = useLab();
  const { t, param } = lab.words;
  const inForce = lab.desk.parts.value.some(({ name }) => name === part.name);
  const { value = [], error } = useCall(
    "own.findings",
    inForce ? { name: part.name } : null,
    lab.fitKey.value,
  );
  const keys = inForce && !lab.code.error.value ? value.map(({ notice }) => notice.key) : [];
  useLayoutEffect(() => {
    lab.desk.told.value = keys;
    return () => (lab.desk.told.value = []);
  }, [String(keys)]);
  if (!hasSetting(lab, part))
    return <p class="remark">{t("own.no_setting", { part: t(`own.${part.name}`).toLowerCase() })}</p>;
  if (!inForce || lab.code.error.value) return null;
  const failure = lab.fit.failure.value;
  return (
    <>
      {!isChosen(lab, part) && canChoose(lab, part) && (
        <div class="toolbar">
          {t("own.offered", { setting: param(part.setting) })}
          <Button label={t("own.use")} onClick={() => lab.set(part.setting, OWN)} />
        </div>
      )}
      {isChosen(lab, part) && lab.frame && <p>{t("own.in_use")}</p>}
      {!failure && <Message notice={error} />}
      {value.map(({ notice, sound }) => (
        <Message key={notice.key} notice={notice} quiet={sound} warning={!sound} />
      ))}
    </>
  );
}
