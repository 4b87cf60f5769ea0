/** The frame that all families share. */

import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { INSETS } from "../families";
import { cssVariables } from "../figures/theme";
import { LabContext, useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { allStyles } from "../styles";
import { InsetsContext } from "../ui/Blocks";
import { katexStyles } from "../ui/katex";
import { Button } from "../ui/widgets";
import { languageTag } from "../words";
import { CodeDialog } from "./code";
import { Intake } from "./data";
import { CompareDialog } from "./evaluate";
import { ExportDialog } from "./export";
import { Guard } from "./Guard";
import { Header } from "./Header";
import { listenToKeys } from "./keys";
import { Lecture } from "./lecture";
import { LessonStage, LessonsDialog } from "./lessons";
import { Messages, TargetQuestion } from "./Messages";
import { Pane } from "./Pane";
import { WorksheetDialog } from "./practice";
import { ShownSettings } from "./Settings";
import { DrawerButton, Side } from "./Side";
import { Progress, ScoreLine } from "./Status";
import { ShareDialog } from "./share";
import { Simple } from "./simple";
import { Timeline } from "./Timeline";
import { paneTabs } from "./tabs";
import { WorkDialog } from "./work";

const DIALOGS: Record<string, ComponentType> = {
  work: WorkDialog,
  lessons: LessonsDialog,
  worksheet: WorksheetDialog,
  compare: CompareDialog,
  share: ShareDialog,
  export: ExportDialog,
  code: CodeDialog,
};

function Panes() {
  const lab = useLab();
  const tabs = paneTabs(lab);
  return (
    <div class="stage">
      <TargetQuestion />
      <Messages />
      <div class="row pictures">
        <Pane name="model" tabs={tabs.model} />
        <Pane name="data" tabs={tabs.data}>
          <ScoreLine />
        </Pane>
      </div>
      {!lab.hides("timeline") && <Timeline>{!lab.hides("settings") && <DrawerButton />}</Timeline>}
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
  if (lab.simple) return <Simple />;
  return (
    <div class={lab.waiting ? "body waiting" : "body"}>
      <Side />
      {lab.stagedPage.value ? <LessonStage /> : <Panes />}
    </div>
  );
}

/** Among all the panes Play is many Tab stops away. This is seen only while it has the focus. */
function Skip() {
  const lab = useLab();
  const skip = () => lab.host.shadowRoot?.querySelector<HTMLElement>(".timeline .play")?.focus();
  return <Button label={lab.words.t("timeline.skip")} class="skip" onClick={skip} />;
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
      <Root class={classes} lang={languageTag(lab.lang.value)} style={cssVariables(lab.theme)}>
        {site && !lab.simple && !lab.hides("timeline") && <Skip />}
        {!lab.hides("header") && <Header />}
        <InsetsContext.Provider value={INSETS}>
          <Guard>{lab.presenting.value ? <Lecture /> : <Body />}</Guard>
          {!lab.hides("data") && <Intake />}
          <Progress />
          <Guard>
            <OpenDialog />
          </Guard>
        </InsetsContext.Provider>
      </Root>
    </LabContext.Provider>
  );
}
