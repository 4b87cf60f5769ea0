import type { Tab } from "../../families/types";
import { addStyles } from "../../styles";
import marks from "./marks.css";
import { Practice } from "./Practice";
import paper from "./paper.css";
import styles from "./practice.css";

export { WorksheetDialog } from "./WorksheetDialog";

addStyles(styles);
addStyles(paper);
addStyles(marks);

export const practiceTabs: Tab[] = [{ id: "practice", label: "practice.tab", View: Practice }];
