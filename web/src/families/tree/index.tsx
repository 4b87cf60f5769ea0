import type { FamilyView } from "../types";

export const tree: FamilyView = { modelTabs: [] };
