/** How the panels reach the families, none of which they name. */

import type { Lab } from "../state/lab";
import type { Insets } from "../ui/Blocks";
import * as all from "./all";
import type { FamilyView } from "./types";

const BY_NAME: Record<string, FamilyView | undefined> = all;

export const FAMILIES: FamilyView[] = Object.values(all);
/** Of every family, since a worksheet may be about another than the one on show. */
export const INSETS: Insets = Object.assign({}, ...FAMILIES.map(({ insets }) => insets));

/** A family with no folder here has the shared panes alone. */
export function familyOf(lab: Lab): FamilyView {
  return BY_NAME[lab.family.value] ?? { modelTabs: [] };
}
