import type { FamilyView } from "../types";

export const neural: FamilyView = { modelTabs: [] };
