"""Many small one-against-one SVMs step together, since numpy's calls cost more than their arithmetic.

Each takes exactly the steps of ../smo.py, which the tests check. Here every array has a line for each SVM:
the variables of its positive class and then those of its negative one, both padded to the largest class's
size with variables that cannot move. The SVMs share their rows of K.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from math import inf

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...pausing import Work
from ..dual import Dual, State
from ..solver import SLICE_CELLS, Solver
from .box import FLAT, handicap

FEWEST = 4  # SVMs. Fewer are quicker alone
LARGEST_CLASS = 450
MOST_BYTES = 1 << 27  # of the shared rows
UP_AND_DOWN = np.array([[1.0], [-1.0]])


def suits(duals: list[Dual]) -> bool:
    """Whether these SVMs are several, and small enough to go together."""
    if len(duals) == 1 or duals[0].hard:
        return False
    sizes = [len(rows) for rows in _classes(duals)[0]]
    return max(sizes) <= LARGEST_CLASS and 8 * sum(sizes) * len(sizes) * max(sizes) <= MOST_BYTES


def _classes(duals: list[Dual]) -> tuple[list[Ints], Ints]:
    """Each class's rows, and each SVM's two classes."""
    sides = [dual.rows[side] for dual in duals for side in (dual.signs > 0, dual.signs < 0)]
    classes = {rows.item(0): rows for rows in sides}
    place = {first: place for place, first in enumerate(classes)}
    return list(classes.values()), np.reshape([place[rows.item(0)] for rows in sides], (-1, 2))


class SharedRows:
    """Rows of K against every class, each worked out when some SVM first asks for it."""

    def __init__(self, dual: Dual, classes: list[Ints]) -> None:
        self.size = max(map(len, classes))
        padded = np.concatenate([rows[np.arange(self.size) % len(rows)] for rows in classes])
        self._rows_at = dual.kernel.row_blocks(dual.X, padded)
        self._classes = len(classes)
        self._kept = np.empty((sum(map(len, classes)) * len(classes), self.size))  # a line for each class
        self._first_line, self._used = np.full(len(padded), -1), 0

    def of(self, places: Ints, sides: Ints, out: Floats | None = None) -> Floats:
        """For each place among the padded rows, its row against two classes."""
        if (firsts := self._first_line[places]).min() < 0:
            new = np.array(sorted(set(places[firsts < 0].tolist())))
            start, self._used = self._used, self._used + len(new) * self._classes
            self._kept[start : self._used] = self._rows_at(new).reshape(-1, self.size)
            self._first_line[new] = np.arange(start, self._used, self._classes)
            firsts = self._first_line[places]
        into = None if out is None else out.reshape(len(places), 2, self.size)
        K: Floats = self._kept.take(firsts[:, None] + sides, axis=0, out=into, mode="clip")
        return K.reshape(len(places), -1)


@dataclass
class Lines:
    """A line for each SVM that is still climbing."""

    svm: Ints
    sides: Ints  # its two classes
    zigzags: Ints
    patience: Ints
    steps: Ints
    flat: Floats
    variable: Ints  # as its dual counts them; −1 for padding
    place: Ints  # among the shared rows
    E: Floats
    beta: Floats
    low: Floats
    high: Floats
    half: Floats  # K_tt / 2
    handicap: Floats
    rise_penalty: Floats
    fall_penalty: Floats

    def only(self, kept: Bools) -> "Lines":
        return Lines(*(getattr(self, field.name)[kept] for field in fields(self)))

    def mark_bounds(self, cells: Ints) -> None:
        beta, handicaps = self.beta.take(cells), self.handicap.take(cells)
        self.rise_penalty.put(cells, np.where(beta < self.high.take(cells), handicaps, inf))
        self.fall_penalty.put(cells, np.where(beta > self.low.take(cells), handicaps, inf))


class Lockstep:
    def __init__(self, solvers: list[Solver]) -> None:
        self.solvers, self.tol = solvers, solvers[0].tol
        classes, self.sides = _classes([solver.dual for solver in solvers])
        self.K, self.sizes = SharedRows(solvers[0].dual, classes), np.array([len(rows) for rows in classes])
        self._scratch = np.empty((3, len(solvers), 2 * self.K.size))

    def _lines(self, svms: list[int]) -> Lines:
        """From where their solvers stand."""
        solvers, sides, within = [self.solvers[svm] for svm in svms], self.sides[svms], np.arange(self.K.size)
        real = (within < self.sizes[sides][:, :, None]).reshape(len(svms), -1)
        variable, counts = np.full(real.shape, -1), real.sum(axis=1)
        variable[real] = np.concatenate([(-solver.dual.signs).argsort(kind="stable") for solver in solvers])
        order = variable + (counts.cumsum() - counts)[:, None]

        def spread(each: Iterator[Floats]) -> Floats:
            return np.where(real, np.concatenate(list(each))[order], 0.0)

        half, C = spread(s.dual.diagonal for s in solvers) / 2, spread(s.dual.C for s in solvers)
        positive, largest = np.arange(real.shape[1]) < self.K.size, np.abs(half).max(axis=1)
        lines = Lines(
            svm=np.array(svms),
            sides=sides,
            zigzags=np.array([solver.zigzags for solver in solvers]),
            patience=np.array([solver.joint.patience for solver in solvers]),
            steps=np.array([solver.steps for solver in solvers]),
            flat=FLAT * np.where(largest > 0, largest, 1.0),
            variable=variable,
            place=np.where(real, (sides[:, :, None] * self.K.size + within).reshape(real.shape), 0),
            E=-spread(solver.state.gradient for solver in solvers),
            beta=spread(solver.state.beta for solver in solvers),
            low=np.where(positive, 0.0, -C),
            high=np.where(positive, C, 0.0),
            half=half,
            handicap=handicap(self.tol) / counts[:, None] * (variable + 1),
            rise_penalty=np.empty(real.shape),
            fall_penalty=np.empty(real.shape),
        )
        lines.mark_bounds(np.arange(real.size))
        return lines

    def climb(self, limit: int) -> Work[None]:
        """As far as step ``limit``, or until few are left to go on alone. Yields the share that are done."""
        svms = [svm for svm, s in enumerate(self.solvers) if not s.converged and s.steps < limit]
        if (count := len(svms)) < FEWEST:
            return
        lines = self._lines(svms)
        self.pairs: list[tuple[Ints, Ints, Floats]] = []  # the SVMs that stepped, their variables and values
        self.joints: list[list[tuple[int, list[int], list[float]]]] = [[] for _ in self.solvers]
        ends: dict[int, tuple[State, bool]] = {}
        turns_a_slice = 1 + 10 * SLICE_CELLS // (lines.E.size + 10_000)
        while len(lines.svm):
            climbing, going, weary = self._step(lines, limit)
            for line in weary.nonzero()[0].tolist():
                yield from (len(ends) / count for _ in self._joint_step(lines, line))
            if (left := np.count_nonzero(going)) <= 0.8 * len(going):
                going &= left >= FEWEST
                for line in (~going).nonzero()[0].tolist():
                    ends[lines.svm.item(line)] = self._state(lines, line), not climbing[line]
                lines = lines.only(going)
            if len(self.pairs) % turns_a_slice == 0 or weary.any():
                yield len(ends) / count
        self._record(ends)

    def _step(self, lines: Lines, limit: int) -> tuple[Bools, Bools, Bools]:
        """``Smo.choose_pair`` and ``Smo.update``. Says which are below the top, may go on, and zigzag."""
        E, beta, starts = lines.E, lines.beta, np.arange(0, lines.E.size, lines.E.shape[1])
        lead, promise, K_i = self._scratch[:, : len(E)]
        i = starts + np.add(E, lines.rise_penalty, out=lead).argmin(axis=1)
        self.K.of(lines.place.take(i), lines.sides, out=K_i)
        np.subtract(E, E.take(i)[:, None], out=lead)
        lead -= lines.fall_penalty
        half_eta = np.subtract(lines.half, K_i, out=promise)
        half_eta += (lines.half.take(i) + lines.flat)[:, None]
        np.abs(np.divide(lead, half_eta, out=promise), out=promise)
        promise *= lead
        j = starts + promise.argmax(axis=1)
        if not (climbing := lead.take(j) > self.tol).all():
            climbing[~climbing] = lead[~climbing].max(axis=1) > self.tol
        going = climbing & (lines.steps < limit)
        stepping = going & (lines.zigzags < lines.patience)

        K_i -= self.K.of(lines.place.take(j), lines.sides, out=lead)
        peak = (E.take(j) - E.take(i)) / np.maximum(K_i.take(i) - K_i.take(j), lines.flat)
        cells = np.array([i, j])
        old, edges = beta.take(cells), np.array([lines.high.take(i), lines.low.take(j)])
        rooms = np.abs(edges - old)
        move = np.maximum(np.minimum(peak, np.minimum(*rooms)), 0) * stepping
        new = np.where(move >= rooms * (1 - 1e-12), edges, old + UP_AND_DOWN * move)
        beta.put(cells, new)
        lines.mark_bounds(cells)
        K_i *= move[:, None]
        E += K_i
        lines.zigzags += stepping & (move == peak)
        lines.steps += stepping
        self.pairs.append((np.where(stepping, lines.svm, -1), lines.variable.take(cells), new))
        return climbing, going, going ^ stepping

    def _joint_step(self, lines: Lines, line: int) -> Iterator[None]:
        svm = lines.svm.item(line)
        joint, variables = self.solvers[svm].joint, lines.variable[line]
        box = lines.beta[line], lines.low[line], lines.high[line]
        free = ((box[1] < box[0]) & (box[0] < box[2])).nonzero()[0]
        due = joint.is_due(lines.zigzags.item(line), len(free))
        lines.patience[line] = joint.patience
        if due:
            lines.zigzags[line], free = 0, free[variables[free].argsort()]
            rows = self.K.of(lines.place[line, free], lines.sides[line])
            if (yield from joint.move(free, rows, lines.E[line], box, self.tol)):
                lines.mark_bounds(line * len(variables) + free)
                lines.steps[line] += 1
                self.joints[svm].append((len(self.pairs), variables[free].tolist(), box[0][free].tolist()))

    def _state(self, lines: Lines, line: int) -> State:
        """As its solver would have it. That also takes over the count of zigzags."""
        solver = self.solvers[lines.svm[line]]
        order = lines.variable[line].argsort(kind="stable")[-len(solver.dual.z) :]
        solver.zigzags = lines.zigzags.item(line)
        return State(solver.dual, lines.beta[line][order], 0 - lines.E[line][order])

    def _record(self, ends: dict[int, tuple[State, bool]]) -> None:
        """Deal the steps out to each SVM's own history."""
        svms, variables, values = (np.concatenate(part, axis=-1) for part in zip(*self.pairs, strict=True))
        turns = np.repeat(np.arange(len(self.pairs)), [len(stepped) for stepped, *_ in self.pairs])
        order = svms.argsort(kind="stable")
        firsts = svms[order].searchsorted(np.arange(len(self.solvers) + 1)).tolist()
        turns = turns[order]
        moved, betas = (part.T[order].ravel().tolist() for part in (variables, values))
        for svm, (state, at_top) in ends.items():
            solver, start, end = self.solvers[svm], firsts[svm], firsts[svm + 1]
            for turn, free, beta in self.joints[svm]:
                stop = start + int(turns[start:end].searchsorted(turn))
                solver.history.record(moved[2 * start : 2 * stop], betas[2 * start : 2 * stop], each=2)
                solver.history.record_joint(free, beta)
                start = stop
            solver.history.record(moved[2 * start : 2 * end], betas[2 * start : 2 * end], each=2)
            solver.converged = at_top
            solver.reach(state)
