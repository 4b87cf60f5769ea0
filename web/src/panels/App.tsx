/** The frame that the three families share. */

import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { katexStyles } from "../engine/katex";
import { cssVariables } from "../figures/theme";
import { LabContext, useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { allStyles } from "../styles";
import { DataPanel } from "./data";
import { ExportDialog } from "./export";
import { Header } from "./Header";
import { CompareDialog } from "./judge";
import { listenToKeys } from "./keys";
import { LessonPanel, LessonsDialog } from "./lessons";
import { Pane } from "./Pane";
import { WorksheetDialog } from "./practice";
import { Settings } from "./Settings";
import { Messages, Progress, ScoreLine } from "./Status";
import { ShareDialog, ShownSettings } from "./share";
import { Timeline } from "./Timeline";
import { paneTabs } from "./tabs";

const DIALOGS: Record<string, ComponentType> = {
  lessons: LessonsDialog,
  worksheet: WorksheetDialog,
  compare: CompareDialog,
  share: ShareDialog,
  export: ExportDialog,
};

function Panes() {
  const lab = useLab();
  const tabs = paneTabs(lab);
  return (
    <div class="stage">
      <Messages />
      <div class="row pictures">
        <Pane name="model" tabs={tabs.model} />
        <Pane name="data" tabs={tabs.data}>
          <ScoreLine />
        </Pane>
      </div>
      {!lab.hides("timeline") && <Timeline />}
      <div class="row below">
        <Pane name="worked" tabs={tabs.worked} />
        <Pane name="scores" tabs={tabs.scores} />
      </div>
      <ShownSettings />
    </div>
  );
}

function Body() {
  const lab = useLab();
  return (
    <div class={lab.waiting ? "body waiting" : "body"}>
      <div class="side">
        <LessonPanel />
        {!lab.hides("data") && (
          <section class="data-panel" aria-label={lab.words.t("panel.data")}>
            <DataPanel />
          </section>
        )}
        {!lab.hides("settings") && <Settings />}
      </div>
      <Panes />
    </div>
  );
}

function OpenDialog() {
  const Open = DIALOGS[useLab().dialog.value ?? ""];
  return Open ? <Open /> : null;
}

export function App({ lab }: { lab: Lab }) {
  useEffect(() => listenToKeys(lab), [lab]);
  const site = lab.host.hasAttribute("site");
  const Root = site ? "main" : "div";
  const classes = `lab ${site ? "site" : "embedded"} ${lab.presenting.value ? "presenting" : ""}`;
  return (
    <LabContext.Provider value={lab}>
      <style>{allStyles()}</style>
      <style>{katexStyles}</style>
      <Root
        class={classes}
        lang={lab.lang.value === "zh" ? "zh-Hans" : lab.lang.value}
        style={cssVariables(lab.theme)}
      >
        {!lab.hides("header") && <Header />}
        <Body />
        <Progress />
        <OpenDialog />
      </Root>
    </LabContext.Provider>
  );
}
