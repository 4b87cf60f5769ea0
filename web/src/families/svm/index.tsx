import type { FamilyView } from "../types";

export const svm: FamilyView = { modelTabs: [] };
