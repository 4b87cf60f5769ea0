"""The scenes with which the families meet a newcomer."""

from ..family import Welcome
from .scenes import Draft, Resolved, resolve


def opening_draft(welcome: Welcome) -> Draft:
    settings = dict(welcome.opening)
    return {"model": settings.pop("model"), "data": settings.pop("data"), "typed": settings, "step": 0}


def is_opening(resolved: Resolved) -> bool:
    """Its fit is one that a lab starts with, in either layout."""
    welcome = resolved.family.welcome
    drafts: list[Draft] = [{}, opening_draft(welcome)] if welcome else [{}]
    return any(resolve(draft).ids["fit"] == resolved.ids["fit"] for draft in drafts)


def given_by_opening(resolved: Resolved) -> set[str]:
    """On the opening's own data, the settings that are still the opening's and so are nobody's choice."""
    welcome = resolved.family.welcome
    if welcome is None or welcome.opening["data"] != resolved.scene["data"]:
        return set()
    params, values = resolved.sheet.params(), resolved.sheet.values
    asked = welcome.opening.keys() & params.keys()
    same = {
        name
        for name in asked
        if values[name] == params[name].check(params[name].parse(welcome.opening[name]))
    }
    return same if asked & resolved.sheet.of("data").keys() <= same else set()
