import { addStyles } from "../../styles";
import styles from "./share.css";

export { ShareDialog } from "./ShareDialog";
export { ShownSettings } from "./ShownSettings";

addStyles(styles);
