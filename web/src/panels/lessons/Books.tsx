/** The index of the books, and the notes that a book's scene carries. */

import gallery from "../../generated/gallery.json";
import { useCall, useLab } from "../../state/hooks";
import { leaveFor } from "../../state/lesson";
import type { Fields } from "../../state/links";
import { Blocks } from "../../ui/Blocks";
import { Message } from "../../ui/widgets";

const FROM_BOOKS = gallery.sets.filter(({ group }) => group === "books").map(({ name }) => name);
/** In a narrower lab, open notes would push the pictures out of sight. */
const WITH_SIDE_BAR = 1000;

export function BookIndex() {
  const lab = useLab();
  const { t } = lab.words;
  const { value: entries = [], error } = useCall("books.index", { lang: lab.lang.value }, "once");
  const open = (typed: Fields) => {
    lab.dialog.value = null;
    leaveFor(lab, typed);
  };
  return (
    <>
      <p class="remark">{t("lessons.books.intro")}</p>
      <Message notice={error} />
      <div class="lesson-lists">
        {[...new Set(entries.map(({ book }) => book))].map((book) => (
          <div key={book}>
            <h3>{t(`lessons.book.${book}`)}</h3>
            <ul>
              {entries
                .filter((entry) => entry.book === book)
                .map(({ label, title, scene }) => (
                  <li key={label}>
                    <button type="button" onClick={() => open(scene)}>
                      <b>{label}</b>
                      <span class="remark">{title}</span>
                    </button>
                  </li>
                ))}
            </ul>
          </div>
        ))}
      </div>
    </>
  );
}

export function BookNotes({ folded }: { folded: boolean }) {
  const lab = useLab();
  const { t } = lab.words;
  const wanted = FROM_BOOKS.includes(lab.fit.accepted.value.data) && !lab.hides("lessons");
  const { value: notes } = useCall("books.notes", wanted ? { lang: lab.lang.value } : null, lab.fitKey.value);
  if (!wanted || !notes?.length) return null;
  return (
    <section class="book-notes" aria-label={t("lessons.notes")}>
      <details open={!folded && lab.host.clientWidth >= WITH_SIDE_BAR}>
        <summary>{t("lessons.notes")}</summary>
        {notes.map(({ label, blocks }) => (
          <div key={label}>
            <h2>{label}</h2>
            <Blocks blocks={blocks} />
          </div>
        ))}
      </details>
    </section>
  );
}
