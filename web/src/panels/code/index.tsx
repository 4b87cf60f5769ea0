/** The Code pane, and the ways to it. */

import type { Tab } from "../../families/types";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { addStyles } from "../../styles";
import { revealPane } from "../../ui/focus";
import { Button, Dialog, Message } from "../../ui/widgets";
import { CodeSheet } from "./CodeSheet";
import styles from "./code.css";
import { type CodePage, usePages } from "./pages";

addStyles(styles);

/** The part that the scene chooses, if there is no model because its code has not been run. */
export function unrunPart(lab: Lab): string | undefined {
  const failure = lab.fit.failure.value;
  return failure?.key === "error.own_not_run" ? failure.values.part : undefined;
}

export const codeTab: Tab = {
  id: "code",
  label: "tab.code",
  View: CodePane,
  when: (lab) => lab.code.available,
  opensFirst: (lab) => unrunPart(lab) !== undefined,
  standsAlone: true,
};

/** In its pane, or where the lab has no such pane on show, in a dialog. */
function showCode(lab: Lab, page: string): void {
  lab.note("code_page", page);
  lab.desk.see(lab.desk.textOf(page, "")); // even if the pane has no such page
  if (lab.hides("code") || lab.hides("worked-pane") || lab.presenting.peek()) lab.dialog.value = "code";
  else {
    lab.set("worked_tab", "code");
    revealPane(lab, "worked");
  }
}

/** In place of a picture. It leads to the code, which she may want to read before she runs it. */
export function Unrun() {
  const lab = useLab();
  const { t } = lab.words;
  const page = unrunPart(lab);
  return (
    <div class="empty">
      <p>{t("own.waiting")}</p>
      {page && lab.code.available && (
        <Button label={t("own.go_to_code")} onClick={() => showCode(lab, page)} />
      )}
    </div>
  );
}

function CodePane() {
  const lab = useLab();
  const { pages, error } = usePages();
  const { code = {}, code_page } = lab.notes.value;
  const wanted = [code_page, unrunPart(lab), ...Object.keys(code)].map((name) =>
    pages.find((one) => one.name === name),
  );
  const page = wanted.find(Boolean) ?? pages[0];
  if (!page) return error ? <Message notice={error} /> : <p class="empty">{lab.words.t("editor.loading")}</p>;
  // It may be on show only because the scene was waiting for it.
  const stay = () => {
    lab.note("code_page", page.name);
    if (lab.scene.settings.worked_tab !== "code" && !lab.dialog.peek()) lab.set("worked_tab", "code");
  };
  return (
    <CodeSheet page={page} onRun={stay}>
      <Chooser pages={pages} page={page} />
    </CodeSheet>
  );
}

function Chooser({ pages, page }: { pages: CodePage[]; page: CodePage }) {
  const lab = useLab();
  const optionsOf = (group?: string) =>
    pages
      .filter((one) => one.group === group)
      .map(({ name, label }) => (
        <option key={name} value={name} selected={name === page.name}>
          {label}
        </option>
      ));
  return (
    <select
      aria-label={lab.words.t("editor.page")}
      value={page.name}
      onChange={(event) => lab.note("code_page", event.currentTarget.value)}
    >
      {[...new Set(pages.flatMap(({ group }) => group ?? []))].map((group) => (
        <optgroup key={group} label={group}>
          {optionsOf(group)}
        </optgroup>
      ))}
      {optionsOf(undefined)}
    </select>
  );
}

export function CodeDialog() {
  return (
    <Dialog title={useLab().words.t("tab.code")}>
      <CodePane />
    </Dialog>
  );
}

/** The page whose code is the reason that there is no model: it has not been run, or it has failed. */
export function pageAtFault(lab: Lab): string | undefined {
  return (
    unrunPart(lab) ?? (lab.fit.failure.value?.key === "code.at_line" ? lab.code.error.value?.page : undefined)
  );
}

/** The scene waits for code, or has brought some that she has not seen. */
export function CodeMessage() {
  const lab = useLab();
  const { desk, code } = lab;
  const atFault = pageAtFault(lab);
  const isUnseen = ([page, text]: [string, string]) =>
    !desk.seen.value.has(text) && desk.originOf(page, text) === "foreign";
  const page =
    atFault ?? (code.available ? Object.entries(lab.notes.value.code ?? {}).find(isUnseen)?.[0] : undefined);
  const [unrun, onShow] = [unrunPart(lab) !== undefined, desk.onShow.value === page];
  if (!page || (onShow && !unrun)) return null;
  return (
    <Message
      notice={atFault ? lab.fit.failure.value : { key: "editor.arrived", values: {} }}
      quiet={unrun || !atFault}
    >
      {code.available && !onShow && (
        <Button label={lab.words.t("editor.show")} onClick={() => showCode(lab, page)} />
      )}
    </Message>
  );
}
