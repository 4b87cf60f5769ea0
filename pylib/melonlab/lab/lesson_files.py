"""Opens someone's lesson file: finds the mistakes that only its scenes reveal, and readies it for a link."""

from collections import defaultdict
from dataclasses import dataclass
from typing import cast

from ..data.packing import pack_table
from ..errors import MelonError
from ..params import require_known
from ..teach.exercises import exercise_named
from ..teach.lessons.files import Page, lesson_in, link_fields, on_page, read_scene, read_toml
from ..teach.lessons.library import pack_lesson
from ..teach.lessons.prose import mentions_on
from ..teach.lessons.text import Mention
from .ids import only
from .links import Fields, laid_over, opened, with_lessons_table, write_fields
from .quantities import columns_in, measure_of
from .scenes import OWN_TABLE, Draft, Resolved
from .session import Session
from .sharing import narrowed

FITTING_SECONDS = 1.0  # an answer that takes longer to work out is left unchecked


@dataclass(frozen=True)
class Layer:
    """A page's scene, or what is tried over it, with the scene that results."""

    fields: Fields
    resolved: Resolved

    @property
    def table(self) -> str | None:
        scene = self.resolved.scene
        return scene["table"] if scene["data"] == OWN_TABLE else None

    def narrowed(self, columns: set[str]) -> Fields:
        """The same fields, with no trace of the table's other columns."""
        if self.table is None:
            return {name: text for name, text in self.fields.items() if name != "table"}
        narrow = narrowed(self.resolved, also=columns)
        written = {"interventions": "[]"} | write_fields(narrow.scene, narrow)
        del written["version"]  # the link's own decides the settings that it leaves out
        written["table"] = pack_table(narrow.experiment.source)
        return self.fields | only(written, list(self.fields))


def packed_file(content: bytes) -> str:
    """What stands for the lesson's name in a link. A mistake is raised as a LessonError."""
    with on_page(0):
        document = read_toml(content)
        lesson = lesson_in(document, _scene_of, laid_over)
    pages, used = [], defaultdict[str | None, set[str]](set)
    for number, page in enumerate(lesson.pages, 1):
        with on_page(number):
            sessions = opened(page.scene), opened(laid_over(page.scene, page.tried))
            named = _checked_columns(page, [session.resolved for session in sessions])
            _check_answer(page, sessions)
            if page.exercise is not None:
                exercise_named(page.exercise)
        pages.append([Layer(page.scene, sessions[0].resolved), Layer(page.tried, sessions[1].resolved)])
        for layer in pages[-1]:
            experiment = layer.resolved.experiment
            whole = experiment.source.names if document.get("all_columns") else []
            used[layer.table] |= {*experiment.used, *named, *whole}
    return pack_lesson(document, [[layer.narrowed(used[layer.table]) for layer in two] for two in pages])


def _scene_of(link: str) -> Fields:
    """A link that was shared from within a lesson leaves its table to that lesson."""
    fields, scene = link_fields(link), read_scene(link)
    if "kept" in fields:
        raise MelonError("lesson_kept")
    draft = with_lessons_table(cast(Draft, {**scene, "options": fields}))
    return scene | {"table": draft["table"]} if "table" in draft else scene


def _checked_columns(page: Page, scenes: list[Resolved]) -> set[str]:
    """Checks every name on the page, and gives the columns that its text speaks of."""
    require_known(page.controls, scenes[0].sheet.params())
    for resolved in scenes:
        ordered = (p.name for p in resolved.sheet.groups["model"] if p.among == "features")
        names = [name for setting in ordered for name in resolved.scene["settings"][setting] or ()]
        names += [made["feature"] for made in resolved.scene["interventions"] if "feature" in made]
        resolved.experiment.table.select(names)  # raises for a name that is no column
    mentions = (mention for lang in page.wordings for mention in mentions_on(page, lang))
    return {column for mention in mentions for column in columns_in(mention, scenes)}


def _check_answer(page: Page, sessions: tuple[Session, Session]) -> None:
    if not isinstance(page.answer, Mention):
        return
    values = [measure_of(session)(page.answer) for session in sessions if _is_fitted(session)]
    if word := next((value for value in values if isinstance(value, str)), None):
        raise MelonError("lesson_word_answer", name=page.answer, word=word[:60])
    # With something to try that the file does not spell out, the answer may yet appear.
    all_is_known = page.tried or not any("try" in words for words in page.wordings.values())
    if all_is_known and values == [None, None]:
        raise MelonError("lesson_absent_answer", name=page.answer)


def _is_fitted(session: Session) -> bool:
    try:
        return session.advance(FITTING_SECONDS)
    except MelonError:
        return False  # a page may mean to show a fit that fails
