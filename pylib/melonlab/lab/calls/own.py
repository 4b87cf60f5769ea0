"""What the Code pane asks about the parts that a student may write."""

from typing import TypedDict

from ...export.source import Cell, to_script
from ...registry import FamilyName
from ...teach.own_parts import Finding
from ...words import say
from ..own import IN_FORCE, own_parts, recipe_of
from ..pages import AtHand
from ..script import cells
from ..session import Session
from ..sharing import session_for_others


class PartPage(TypedDict):
    name: str
    family: FamilyName
    setting: str
    example: str


class PartInForce(TypedDict):
    name: str
    setting: str
    called: str  # by her; empty if its function has no name
    unused: list[str]  # settings


def pages(session: Session) -> list[PartPage]:
    return [
        {"name": name, "family": family.name, "setting": part.setting, "example": recipe_of(name).example}
        for name, (family, part) in own_parts().items()
    ]


def in_force(session: Session) -> list[PartInForce]:
    return [
        {
            "name": name,
            "setting": own_parts()[name][1].setting,
            "called": written.called,
            "unused": list(written.unused),
        }
        for name, written in IN_FORCE.items()
    ]


def findings(session: Session, name: str) -> list[Finding]:
    """What trying the part shows, with the scene's data and settings."""
    resolved = session.resolved
    if name not in IN_FORCE or own_parts()[name][0] is not resolved.family:
        return []
    found: list[Finding] = recipe_of(name).examine(
        IN_FORCE[name].part, resolved.experiment, resolved.sheet.values
    )
    return found


def scratch_script(session: Session, text: str, lang: str) -> str:
    """The scratch page as a program: it fits the scene again, to have the same names at hand."""
    session.resolved.require_own_parts()
    *fitting, _scores = cells(session_for_others(session), lang, replayed=True)
    names = f"from melonlab.lab.pages import at_hand\n\n{', '.join(AtHand._fields)} = at_hand(lab)"
    own = [Cell(say(lang, "script.at_hand"), names), Cell(say(lang, "script.scratch"), text.rstrip("\n"))]
    return to_script([*fitting, *own])
