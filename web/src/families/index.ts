import type { Lab } from "../state/lab";
import { neural } from "./neural";
import { svm } from "./svm";
import { tree } from "./tree";
import type { FamilyView } from "./types";

export function familyOf(lab: Lab): FamilyView {
  return { tree, neural, svm }[lab.fit.setup.value.family] as FamilyView;
}
