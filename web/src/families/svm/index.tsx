import type { SvmPicture } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { addStyles } from "../../styles";
import { hasImages, LearntImages } from "../../ui/Images";
import type { FamilyView } from "../types";
import { Box, UpdateBox } from "./Box";
import { Gram } from "./Gram";
import { Hinge } from "./Hinge";
import { Lift } from "./Lift";
import { Multipliers } from "./Multipliers";
import { grab, nudge } from "./moving";
import { Objectives } from "./Objectives";
import { hasOwnLine, OWN_TAB, OwnWorking } from "./OwnLine";
import { isHidden, isUnstarted, legend, over, under } from "./overlay";
import { PlotTools } from "./PlotTools";
import { Problem } from "./Problem";
import { Sketch } from "./sketch";
import styles from "./svm.css";
import { Tuning } from "./Tuning";

addStyles(styles);

function liftable({ data }: Lab): boolean {
  return (
    data.task === "classification" &&
    data.plot !== null &&
    !data.plot.flat &&
    !data.plot.x.names &&
    !data.plot.y.names
  );
}

export const svm: FamilyView<SvmPicture> = {
  modelTabs: [
    { id: "support-images", label: "svm.tab.images", View: LearntImages, when: hasImages },
    { id: "multipliers", label: "svm.tab.multipliers", View: Multipliers },
    { id: "hinge", label: "svm.tab.hinge", View: Hinge, opensFirst: (lab) => hasOwnLine(lab) && !lab.simple },
    { id: "lift", label: "svm.tab.lift", View: Lift, when: liftable },
    { id: "gram", label: "svm.tab.gram", View: Gram },
    { id: "tuning", label: "svm.tab.tuning", View: Tuning, standsAlone: true },
  ],
  isOpaque: (lab) => !hasImages(lab),
  workedTabs: [
    { id: "problem", label: "svm.tab.problem", View: Problem },
    { id: OWN_TAB, label: "svm.tab.own", View: OwnWorking, opensFirst: hasOwnLine },
  ],
  scoreTabs: [{ id: "objectives", label: "svm.tab.objectives", View: Objectives }],
  isUnscored: (picture) => isHidden(picture) || isUnstarted(picture),
  caption: (picture) => (isHidden(picture) ? "svm.timeline.hidden" : undefined),
  under,
  over,
  legend,
  grab,
  nudge,
  PlotTools,
  insets: { box: Box, "update-box": UpdateBox, "worksheet.plane": Sketch },
  chooser: { part: "next-pair" },
  practiceSettings: ["pair"],
};
