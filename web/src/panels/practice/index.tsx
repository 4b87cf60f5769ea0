import type { Tab } from "../../families/types";
import { addStyles } from "../../styles";
import { Practice } from "./Practice";
import paper from "./paper.css";
import styles from "./practice.css";

export { WorksheetDialog } from "./WorksheetDialog";

addStyles(styles);
addStyles(paper);

export const practiceTabs: Tab[] = [{ id: "practice", label: "practice.tab", View: Practice }];
