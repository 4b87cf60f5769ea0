"""The record of a fit, from which any of its steps is worked out again."""

from array import array

import numpy as np

from ..arrays import Floats


class History:
    """All that is kept of each step, counted from 1: the variables that it moved, and their new values."""

    def __init__(self) -> None:
        self._moved, self._values, self._ends = array("i"), array("d"), array("i", [0])
        self.joint: set[int] = set()  # the steps that moved all the free variables, and not a pair
        self.leaps: dict[int, int] = {}  # the one of those that was a leap (fast/leap.py), and its dimensions

    def __len__(self) -> int:
        return len(self._ends) - 1

    def record(self, variables: list[int], values: list[float], each: int) -> None:
        """Some more steps, which moved ``each`` variables apiece."""
        self._ends.extend(range(len(self._moved) + each, len(self._moved) + len(variables) + 1, each))
        self._moved.fromlist(variables)
        self._values.fromlist(values)

    def record_joint(self, variables: list[int], values: list[float], dimensions: int | None = None) -> None:
        self.record(variables, values, each=len(variables))
        self.joint.add(len(self))
        if dimensions is not None:
            self.leaps[len(self)] = dimensions

    def moved_at(self, step: int) -> list[int]:
        """Of a pair, the one that rose comes first."""
        return self._moved[self._ends[step - 1] : self._ends[step]].tolist()

    def beta_after(self, step: int, variables: int) -> Floats:
        beta, end = np.zeros(variables), self._ends[step]
        beta[np.array(self._moved[:end], dtype=np.intp)] = self._values[:end]  # the last value stays
        return beta
