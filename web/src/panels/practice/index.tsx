import type { Tab } from "../../families/types";

export const practiceTabs: Tab[] = [];

export function WorksheetDialog() {
  return null;
}
