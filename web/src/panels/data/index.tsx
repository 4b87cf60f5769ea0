import { SettingList } from "../Settings";

export function DataPanel() {
  return <SettingList groups={["data", "prepare"]} place="main" />;
}

export function TableView() {
  return null;
}
