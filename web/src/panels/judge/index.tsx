/** Judging a model: its scores, cross-validation, predictions for new rows, and comparing it with others. */

import type { Tab } from "../../families/types";
import { addStyles } from "../../styles";
import { Folds } from "./Folds";
import styles from "./judge.css";
import { Predict } from "./Predict";
import { Scores } from "./Scores";

export { CompareDialog } from "./Compare";

addStyles(styles);

export const scoreTabs: Tab[] = [
  { id: "scores", label: "judge.tab.scores", View: Scores },
  { id: "folds", label: "judge.tab.folds", View: Folds, standsAlone: true },
  { id: "predict", label: "judge.tab.predict", View: Predict },
];
