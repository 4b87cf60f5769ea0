/** The style sheets of the shadow root. A panel with styles of its own adds them as it is imported. */

import base from "./base.css";
import controls from "./controls.css";
import dialog from "./dialog.css";
import figure from "./figure.css";
import layout from "./layout.css";
import lecture from "./lecture.css";
import narrow from "./narrow.css";
import worked from "./worked.css";

const sheets = [base, controls, dialog, layout, figure, narrow, lecture, worked];

export function addStyles(css: string): void {
  sheets.push(css);
}

export function allStyles(): string {
  return sheets.join("\n");
}
