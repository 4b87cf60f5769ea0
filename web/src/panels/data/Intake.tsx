/** The ways in for a table of one's own, which stay open whether or not the Data panel is in sight. */

import { useEffect, useState } from "preact/hooks";
import { useLab } from "../../state/hooks";
import { takeFile } from "../../ui/FileButton";
import { Gallery } from "./Gallery";
import { listenForTables, openerOf } from "./opener";
import { PasteBox } from "./PasteBox";
import { Preview } from "./Preview";

export function Intake() {
  const lab = useLab();
  const opener = openerOf(lab);
  const [dragging, setDragging] = useState(false);
  useEffect(() => listenForTables(lab, opener, setDragging), [lab, opener]);

  const picked = (input: HTMLInputElement) => {
    const file = takeFile(input);
    opener.browsing.value = false;
    if (file) void opener.openFile(file);
  };
  const previewing = opener.previewing.value;
  return (
    <>
      <input
        ref={opener.picker}
        type="file"
        hidden
        disabled={lab.locks("data")}
        onChange={(event) => picked(event.currentTarget)}
      />
      {opener.browsing.value && <Gallery opener={opener} onClose={() => (opener.browsing.value = false)} />}
      {opener.typing.value && <PasteBox opener={opener} />}
      {previewing && <Preview opener={opener} upload={previewing} />}
      {dragging && <div class="drop-here">{lab.words.t("data.drop")}</div>}
    </>
  );
}
