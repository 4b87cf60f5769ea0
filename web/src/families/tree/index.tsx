import type { TreePicture } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { addStyles } from "../../styles";
import { hasImages, LearntImages } from "../../ui/Images";
import type { FamilyView } from "../types";
import { ClassMix } from "./ClassMix";
import { CutChart } from "./CutChart";
import { AlphaSlider, ErrorCurves, Importances } from "./charts";
import { ChooseSplit, GreedyView, PutBack } from "./choosing";
import { cutLabels, cutLines } from "./cutMarks";
import { grab, nudge } from "./cuts";
import { handOf } from "./hand";
import { Rules } from "./Rules";
import { overPoints, underPoints } from "./regions";
import { GrownSketch, Sketch } from "./sketch";
import { TreeView } from "./TreeView";
import styles from "./tree.css";

addStyles(styles);

const hasSequence = (lab: Lab) => Boolean((lab.frame?.picture as TreePicture | undefined)?.has_sequence);

const isBare = (lab: Lab) =>
  !lab.outcome && (lab.frame?.picture as TreePicture | undefined)?.diagram.size === 1;

export const tree: FamilyView<TreePicture> = {
  modelTabs: [
    { id: "tree", label: "tree.tab.tree", View: TreeView, isBare },
    { id: "node-images", label: "tree.tab.images", View: LearntImages, when: hasImages },
    { id: "rules", label: "tree.tab.rules", View: Rules },
    { id: "importances", label: "tree.tab.importances", View: Importances },
    {
      id: "greedy",
      label: "tree.tab.greedy",
      View: GreedyView,
      when: (lab) => lab.scene.interventions.length > 0,
    },
  ],
  scoreTabs: [
    { id: "alpha-sequence", label: "tree.tab.alpha", View: AlphaSlider, when: hasSequence },
    { id: "error-by-step", label: "tree.tab.curves", View: ErrorCurves, when: (lab) => !hasSequence(lab) },
  ],
  under: (picture, stage, lab) => [...underPoints(picture, stage), ...cutLines(picture, stage, lab)],
  over: (picture, stage, lab) => [
    ...(stage.regions ? overPoints(picture, stage) : cutLines(picture, stage, lab)),
    ...cutLabels(picture, stage, lab),
  ],
  grab,
  nudge,
  tellsItself: (lab, notice) => handOf(lab).tells(notice),
  PlotTools: PutBack,
  insets: {
    "tree.cuts": CutChart,
    "tree.choose": ChooseSplit,
    "worksheet.tree": Sketch,
    "exercise.tree": GrownSketch,
    "class-mix": ClassMix,
  },
  chooser: { part: "choose-split", lockable: true, offer: "practice.own_split" },
  exportFiles: { rules: "rules.txt", dot: "tree.dot", python: "tree.py" },
};
