"""Sequential minimal optimisation (Platt, 1998): climb the dual (see dual.py) two multipliers at a time.

    while the KKT gap is above the tolerance:
        choose a pair, i and j                        the books' 1 and 2
        move them to the peak, clipped to the box
        update every error E

Raising y_i α_i and lowering y_j α_j by the same λ keeps Σ y α = 0, and raises the dual by

    λ (E_j − E_i) − ½ λ² η,    where η = K_ii + K_jj − 2 K_ij.

The books follow α₂ = α_j − y_j λ, and need one L and H for equal signs and another for opposite ones.
Following λ is the same step with one case. The pair is chosen by the second-order rule of Fan, Chen and Lin
(2005). What makes a step fast is in fast/box.py.
"""

import numpy as np

from ..arrays import Floats, Ints
from .dual import State
from .fast.box import Box, Curvature, scaler
from .kernel import Row


class Smo:
    """Works on the ``active`` variables. Indices here, and those of ``row``, are places among them."""

    def __init__(self, state: State, active: Ints, row: Row, tol: float, zigzags: int = 0) -> None:
        precision = row(0).dtype
        self.active, self.row, self.tol = active, row, tol
        self.E: Floats = -state.gradient[active].astype(precision)  # with b = 0: it cancels in E_j − E_i
        self.box = Box(state, active, tol, precision)
        self.curvature = Curvature(state.dual.diagonal[active], row)
        self.scaled = scaler(precision)
        self.zigzags = zigzags  # steps that met no bound, since the last joint step

    def choose_pair(self) -> tuple[int, int] | None:
        """None once no pair violates the KKT conditions by more than the tolerance."""
        i = self.box.lowest_that_can_rise(self.E)  # the worst violator
        lead, promise = self.partners(i)
        j = int(promise.argmax())  # and its best partner
        return (i, j) if lead.item(j) > self.tol or lead.max() > self.tol else None

    def partners(self, i: int) -> tuple[Floats, Floats]:
        """For each j: E_j − E_i, and with its sign 4 times the rise at the peak, (E_j − E_i)² / 2η."""
        lead = self.box.rule_out_those_that_cannot_fall(self.E - self.E[i, ...])
        return lead, lead * abs(lead / self.curvature.half_eta(i))

    def update(self, i: int, j: int) -> None:
        E, box = self.E, self.box
        K_difference = self.row(i) - self.row(j)  # K_it − K_jt, for every t
        eta = K_difference.item(i) - K_difference.item(j)  # K_ii + K_jj − 2 K_ij
        peak = (E.item(j) - E.item(i)) / max(eta, self.curvature.flat)  # λ, unclipped
        move = box.clip_and_move(i, j, peak)  # λ, within [L, H]
        E += self.scaled(K_difference, move)  # E_t + λ (K_it − K_jt)
        self.zigzags += move == peak

    def uphill(self, ones: list[int], others: list[int]) -> tuple[int, int]:
        """For the user's own pair: one variable from each list, in the order that climbs most steeply."""
        rising, falling = self.E + self.box.rise_penalty, self.E - self.box.fall_penalty
        pairs = [pair for s in ones for t in others for pair in ((s, t), (t, s))]
        return max(pairs, key=lambda pair: falling[pair[1]] - rising[pair[0]])

    @property
    def beta(self) -> Floats:
        return np.array(self.box.beta)

    @property
    def gradient(self) -> Floats:
        gradient: Floats = 0 - self.E.astype(float)  # unlike −E, never −0
        return gradient
