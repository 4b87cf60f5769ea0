"""Reading a typed number, and marking it.

Two things part a right hand calculation from the exact value: its last digit is rounded, and so were the
numbers on the way to it. The first is read from the answer itself. The second is allowed for as a share of
``scale``, the size of the numbers that went in.
"""

import math
import re
import unicodedata
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..errors import MelonError

LONGEST = 60  # characters
# Leeways, as shares of the scale, by how roughly the working was rounded.
LAST_STEP_ONLY, THREE_PLACES, TWO_PLACES = 0.0005, 0.002, 0.011
FEWEST_PLACES = 2  # to which an answer that is handed in may be rounded
ROUGHLY = 3  # tolerances, within which a wrong answer is put down to a slip
UNCHANGED = "unchanged"  # the slip of copying out the old value, which looks like rounding the new one
_LOOKALIKES = str.maketrans(dict(zip("−–—‐﹣。⁄∕÷×", "-----.///*", strict=True)))
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?"
_TERM = re.compile(rf"([+-]?)({_DECIMAL})?(?:\*?√({_DECIMAL}))?", re.ASCII)
# What may stand before a number: “about”, or a name and working, as in “Gain = 0.971 − 0.693 =”.
_LEAD = re.compile(r"^(?:(?!.*(?:\bor\b|或))[^=≈<>!]*[=≈](?:[^=≈a-z,;]*[=≈])*|\s*(?:[~≒]|大?约(?:等于|为)?))")
_UNIT = re.compile(r"(?<=[\d%])\s*(?:bits?|比特|leaf|leaves|个(?:叶子?(?:[结节]点)?)?)\s*$")
_MIXED = re.compile(r"^([+-]?)(\d+)(?: +|又)(\d+)/(\d+)(?=%?$)", re.ASCII)


class Typed(NamedTuple):
    value: float
    unit: float  # of its last digit; 0 for a fraction or a root, which are meant exactly


# Two ask for the answer again: "rough" has too few digits to tell, and "percent" is right but for a % sign.
Outcome = Literal["right", "rough", "percent", "slip", "wrong"]


class Verdict(NamedTuple):
    outcome: Outcome
    slip: str | None = None


def read_number(text: str, near: float | None = None) -> Typed:
    """Such as ``0.971``, ``0,971``, ``−7/15``, ``43 1/3``, ``71.4%``, ``2/√5``, ``０．５`` or ``≈0.97 bits``.

    ``1,522`` may have a decimal comma, so it is read whichever way comes ``near`` the right answer.
    """
    bare = _bare(text[: LONGEST + 1])
    if near is not None and re.fullmatch(r"\W*[1-9]\d{0,2},\d{3}[\s%]*", bare):
        readings = read_number(bare.replace(",", ".")), read_number(text)
        return min(readings, key=lambda typed: abs(typed.value - near))
    plain = _plain(bare)
    share = 0.01 if plain.endswith("%") else 1.0
    match [_term(part) for part in plain.removesuffix("%").split("/")]:
        case [Typed(value, unit)]:
            typed = Typed(value * share, unit * share)
        case [Typed(top, _), Typed(bottom, _)] if bottom:
            typed = Typed(top / bottom * share, 0.0)
        case _:
            typed = Typed(math.nan, 0.0)
    if len(text) > LONGEST or not math.isfinite(typed.value):
        raise MelonError("answer_unreadable")
    return typed


def _bare(text: str) -> str:
    """Without what is written around the number."""
    # Only full-width forms are folded: folding everything would read 10² as 102.
    text = re.sub("[！-～]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return _UNIT.sub("", _LEAD.sub("", text.translate(_LOOKALIKES).lower()))


def _improper(mixed: re.Match[str]) -> str:
    whole, top, bottom = map(int, mixed.groups()[1:])
    return f"{mixed[1]}{whole * bottom + top}/{bottom}" if top < bottom else mixed[0]


def _plain(text: str) -> str:
    text = re.sub(r"(?<!\d)\s+|\s+(?![\s\d])", "", text)  # "1 1/2" is not 11/2
    text = _MIXED.sub(_improper, text)
    text = re.sub(r"[()]", "", text).replace("sqrt", "√")
    text = re.sub(r"[*x]10\^", "e", text)
    thousands = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    return text.replace(",", "" if thousands else ".")


def _term(text: str) -> Typed | None:
    found = _TERM.fullmatch(text)
    if not found or not (found[2] or found[3]):
        return None
    sign, number, root = found.groups()
    value = float(sign + (number or "1"))
    if root:
        return Typed(value * math.sqrt(float(root)), 0.0)
    digits, _, exponent = number.partition("e")
    return Typed(value, float(f"1e{int(exponent or 0) - len(digits.partition('.')[2])}"))


@dataclass(frozen=True)
class Number:
    """A right answer, and by name the values that common slips lead to."""

    value: float
    slips: Mapping[str, float] = field(default_factory=dict)
    scale: float | None = None  # by default the value's own size; 0 if nothing is rounded on the way
    share: bool = False  # it is usually given as a percentage
    places: int = 3  # the decimal places that a worksheet asks for

    @property
    def coarsest(self) -> float:
        """The unit of the last digit that a rounded answer must reach: as a rule its second figure."""
        size = abs(self.value)
        if self.scale:
            size = min(self.scale, max(size, self.scale / 10))
        return 10.0 ** (math.floor(math.log10(size) + 1e-9) - 1) if size else 0.0

    def mark(self, text: str) -> Verdict:
        value, unit = read_number(text, self.value)
        verdict = self._verdict(value, unit)
        if verdict.slip and len(self.alike(verdict.slip)) > 1:
            return Verdict("wrong")
        # As it would read with its % sign taken away or, for a share, put in.
        factor = 100 if "%" in _bare(text) else 0.01 if self.share else 1
        if verdict.outcome == "wrong" and self._verdict(value * factor, unit * factor).outcome == "right":
            return Verdict("percent")
        return verdict

    @property
    def size(self) -> float:
        return abs(self.value) if self.scale is None else self.scale

    @property
    def _drift(self) -> float:
        """How far rounding every step to its ``places`` may take it: a unit of the last, at the least."""
        return TWO_PLACES * max(self.size, 1) * 10.0 ** (2 - self.places)

    @property
    def tolerance(self) -> float:
        """How far from the value honest working to its ``places`` may end."""
        return self._drift + 10.0**-self.places / 2

    @property
    def telling_slips(self) -> dict[str, float]:
        """Those that such working can tell from the right answer."""
        near = self.tolerance + 10.0**-self.places / 2
        return {name: slip for name, slip in self.slips.items() if near < abs(slip - self.value) < math.inf}

    def alike(self, slip: str) -> list[str]:
        """The slips that give the same value as this one, itself included. This answer cannot part them."""
        return [name for name, value in self.slips.items() if math.isclose(value, self.slips[slip])]

    def roundings(self, target: float) -> set[float]:
        """What working that ends on ``target`` gives when it is written with fewer places."""
        ends = target - self._drift, target, target + self._drift
        return {round(end, places) for end in ends for places in range(FEWEST_PLACES, self.places)}

    def settle(self, typed: Typed, habits: Container[str | None] = ()) -> Verdict:
        """Marks an answer that cannot be asked for again, so that a doubt is settled in her favour.

        A short answer may be a rounding of both the value and a slip. There is no doubt if she makes that
        slip elsewhere too: it is one of her ``habits``.
        """
        value, is_short = typed.value, typed.unit > 1.001 * 10.0**-self.places

        def rounds(target: float) -> bool:
            return is_short and any(abs(value - each) < 1e-9 for each in self.roundings(target))

        if (error := abs(value - self.value)) <= self.tolerance + 1e-9:
            return Verdict("right")
        slips = sorted((abs(value - slip), name, slip) for name, slip in self.telling_slips.items())
        is_rounded = rounds(self.value)
        for miss, name, slip in slips:
            if is_rounded:
                is_made = (name in habits and rounds(slip)) or (name == UNCHANGED and miss < 1e-9)
            else:
                is_made = miss <= min(error, ROUGHLY * self.tolerance) or rounds(slip)
            if is_made:
                return Verdict("slip", name)
        return Verdict("right" if is_rounded else "wrong")

    def _verdict(self, value: float, unit: float) -> Verdict:
        scale = self.size
        noise = 1e-12 if scale else 1e-12 + 2e-4 * abs(self.value)  # even givens are rounded
        too_short = unit > self.coarsest * 1.001
        rounding = 0.0 if too_short else unit / 2 * 1.001
        error = abs(value - self.value)

        def fits(target: float, leeway: float) -> bool:
            return abs(value - target) <= rounding + leeway * max(scale, abs(target - self.value)) + noise

        slips = sorted(
            (abs(value - slip), name, slip)
            for name, slip in self.slips.items()
            if THREE_PLACES * scale + noise < abs(slip - self.value) < math.inf and fits(slip, TWO_PLACES)
        )
        if not fits(self.value, TWO_PLACES):
            near = error <= min(unit / 2, abs(self.value) / 10)
            return Verdict("slip", slips[0][1]) if slips else Verdict("rough" if near else "wrong")
        if too_short and error > self.coarsest / 2 + noise:  # 0.6 may stand for 0.60, but 8 not for 7.9
            return Verdict("rough")
        if not slips or error <= noise:
            return Verdict("right")
        # It fits both. Unless its digits tell which she meant, she is asked for more of them.
        _, name, slip = slips[0]
        is_right, is_slip = fits(self.value, THREE_PLACES), fits(slip, LAST_STEP_ONLY)
        if is_right and not is_slip:
            return Verdict("right")
        precise = unit / 2 <= THREE_PLACES * scale
        return Verdict("slip", name) if is_slip and precise and not is_right else Verdict("rough")


@dataclass(frozen=True)
class Count:
    """Nothing is rounded in counting, so the next number is as wrong as any."""

    value: int

    def settle(self, typed: Typed) -> Verdict:
        return Verdict("right" if math.isclose(typed.value, self.value) else "wrong")

    def mark(self, text: str) -> Verdict:
        typed = read_number(text)
        in_percent = "%" in _bare(text) and self.value and math.isclose(100 * typed.value, self.value)
        return Verdict("percent") if in_percent else self.settle(typed)


@dataclass(frozen=True)
class Choice:
    """One of several options, by their places. In a tie, more than one is right."""

    right: frozenset[int]
    slips: Mapping[str, int] = field(default_factory=dict)

    def mark(self, chosen: list[int]) -> Verdict:
        if len(chosen) == 1 and chosen[0] in self.right:
            return Verdict("right")
        return _named([name for name, slip in self.slips.items() if [slip] == chosen])


@dataclass(frozen=True)
class Selection:
    """All the options that apply. Those on the borderline may be ticked or not."""

    right: frozenset[int]
    borderline: frozenset[int] = frozenset()
    slips: Mapping[str, frozenset[int]] = field(default_factory=dict)

    def mark(self, chosen: list[int]) -> Verdict:
        if self.right.symmetric_difference(chosen) <= self.borderline:
            return Verdict("right")
        return _named(
            [n for n, slip in self.slips.items() if slip.symmetric_difference(chosen) <= self.borderline]
        )


def _named(slips: list[str]) -> Verdict:
    return Verdict("slip", slips[0]) if slips else Verdict("wrong")
