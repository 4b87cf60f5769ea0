"""How well a student's numbers fit her own variant, and how well the others, which is chance."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ...arrays import Floats
from ..marking import Number
from ..questions import Question
from .entry import Entry

FAIR, CLEAR = 0.5, 0.8  # shares of her numbers


class Likeness:
    def __init__(self, asked: list[list[Question]], ids: list[str]) -> None:
        numbers = [{q.id: q.answer.value for q in each if isinstance(q.answer, Number)} for each in asked]
        self.variants = range(1, len(asked) + 1)
        self._ids = [id for id in ids if id in numbers[0]]
        self._values = np.array([[each[id] for id in self._ids] for each in numbers])
        self._near = 0.006 * np.maximum(np.abs(self._values), 1)  # two places are enough
        self._shares: dict[Entry, Floats] = {}
        self._telling: set[Entry] = set()

    def add(self, entry: Entry) -> None:
        hers = np.array([entry.marks[id].number for id in self._ids])
        if given := hers[np.isfinite(hers)].tolist():
            self._shares[entry] = (np.abs(self._values - hers) <= self._near).sum(axis=1) / len(given)
        if len(given) >= 4 and len(set(given)) > 2:
            self._telling.add(entry)

    def share(self, entry: Entry, variant: int | None) -> float:
        """Of her numbers, those that are right for this variant."""
        if variant and variant in self.variants and entry in self._shares:
            return float(self._shares[entry][variant - 1])
        return 0.0

    def other_variant(self, entry: Entry) -> int | None:
        """One that her numbers clearly fit, if they do not fit her own."""
        if entry not in self._telling or self.share(entry, entry.variant) > FAIR:
            return None
        best = int(self._shares[entry].argmax()) + 1
        return best if self.share(entry, best) >= CLEAR else None

    def strays(self, entries: Sequence[Entry]) -> Iterator[tuple[Entry, int]]:
        """Scripts that do not fit their variant, which lies well beyond the last that anybody's fits."""
        variants = {entry: entry.variant or 0 for entry in entries if entry in self._shares}
        last = max((v for entry, v in variants.items() if self.share(entry, v) >= FAIR), default=0)
        while last + 1 in variants.values():
            last += 1
        return ((entry, last) for entry, variant in variants.items() if variant > last > 0)

    def is_chance(self) -> bool:
        if not (count := len(self._shares)):
            return False
        own = sum(self.share(entry, entry.variant) for entry in self._shares)
        chance = (sum(map(np.sum, self._shares.values())) - own) / max(len(self.variants) - 1, 1)
        return bool((own - chance) / count < 0.05 + 0.3 / math.sqrt(count))
