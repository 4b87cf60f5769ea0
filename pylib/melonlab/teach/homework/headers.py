"""Which column of a form's export holds what. A header may be an id, or a whole question."""

import re
from collections.abc import Container, Mapping, Sequence

from ...data.cells import fold
from ...errors import MelonError

# What such a column is called, the surest first.
NAME = (r"^(your |full |student.?s? )?names?$|姓名",)
NAME_PART = (r"^(your )?(sur|fore|vor|nach|(last|family|first|given|middle) ?)names?$|^(姓氏?|名字?)$",)
STUDENT = (
    r"^student$",
    r"student.?(id|n[or]\b|num|#)|matric|\bid.?number|\bsid\b|学号|學號",
    r"\bstudent\b(?!.*mail)|^students$|^学生$",
    r"^(your |full )?names?$|^姓名$",
    r"(?<!first )(?<!last )\b(user)?name\b|姓名",
    r"^id$",
    r"e-?mail|邮箱",
    *NAME_PART,
)
VARIANT = (r"^variant$", r"\bvariant|第几份|份号|卷号|变体|版本|试卷编号", r"\bversion\b")
# A quiz adds these beside each question.
_OF_A_QUIZ = re.compile(r"\[(score|feedback)\]$|^(points|feedback) - ")
_NUMBERING = r"(?:(?:q(?:uestion)? ?|第)?\d+题?\W*|\(?[a-z]\) ?)?"


def bare(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def question_columns(
    header: Sequence[str], ids: Sequence[str], prompts: Mapping[str, str] | None = None
) -> dict[str, int]:
    """Each question's column. ``prompts`` gives the id for each ``bare`` wording of a question."""
    free = {place: fold(name) for place, name in enumerate(header) if not _OF_A_QUIZ.search(fold(name))}
    found: dict[str, int] = {}

    def worded(name: str, id: str) -> bool:
        return any(its == id and prompt in bare(name) for prompt, its in (prompts or {}).items())

    def alone(name: str, id: str) -> bool:
        left = (each for each in ids if each not in found)
        return [each for each in left if re.search(rf"\b{each}\b", name, re.ASCII)] == [id]

    for names in (
        lambda name, id: bare(name) == bare(id),
        lambda name, id: re.search(rf"[\[【]{id}[\]】]", name),
        lambda name, id: re.search(rf"^{_NUMBERING}{id} ?[-–—:.,=(、]|\({id}\)$", name),
        worded,
        lambda name, id: re.match(rf"{_NUMBERING}{id}\b", name, re.ASCII),
        alone,
    ):
        for id in (id for id in ids if id not in found):
            places = [place for place, name in free.items() if names(name, id)]
            if len(places) > 1:
                raise MelonError("answers_twice", id=id, first=header[places[0]], second=header[places[1]])
            if places:
                found[id] = places[0]
                del free[places[0]]
    return {id: found[id] for id in ids if id in found}


def columns_called(
    patterns: Sequence[str], header: Sequence[str], taken: Container[int | None] = ()
) -> list[int]:
    """The likeliest first."""
    free = {place: fold(name).replace("_", " ") for place, name in enumerate(header) if place not in taken}
    found = (place for pattern in patterns for place, name in free.items() if re.search(pattern, name))
    return [*dict.fromkeys(found)]
