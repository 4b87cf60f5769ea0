import { addStyles } from "../../styles";
import styles from "./share.css";

export { ShownSettings } from "./ShownSettings";

export function ShareDialog() {
  return null;
}

addStyles(styles);
