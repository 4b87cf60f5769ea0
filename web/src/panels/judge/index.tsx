import type { Tab } from "../../families/types";

export const scoreTabs: Tab[] = [];

export function CompareDialog() {
  return null;
}
