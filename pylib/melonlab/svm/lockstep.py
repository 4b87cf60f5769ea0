"""Many small one-against-one SVMs step together, since numpy's calls cost more than their arithmetic.

Each takes exactly the steps of smo.py, which the tests check. Here every array has a line for each SVM: the
variables of its positive class and then those of its negative one, both padded to the largest class's size
with variables that cannot move. The SVMs share their rows of K.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from math import inf

import numpy as np

from ..arrays import Bools, Floats, Ints
from .dual import Dual, State
from .fast_smo import FLAT, handicap
from .leap import leap
from .solver import SLICE_CELLS, Solver

FEWEST = 4  # SVMs. Fewer are quicker alone
LARGEST_CLASS = 450
MOST_BYTES = 1 << 27  # of the shared rows
UP_AND_DOWN = np.array([[1.0], [-1.0]])


def suits(duals: list[Dual]) -> bool:
    if len(duals) <= FEWEST or duals[0].hard:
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
    until_leap: Ints  # steps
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
        classes, sides = _classes([solver.dual for solver in solvers])
        self.K = SharedRows(solvers[0].dual, classes)
        self.lines = self._lines(np.array([len(rows) for rows in classes])[sides], sides)
        self._scratch = np.empty((3, *self.lines.E.shape))
        self.pairs: list[tuple[Ints, Ints, Floats]] = []  # the SVMs that stepped, their variables and values
        self.joints: list[list[tuple[int, list[int], list[float], int | None]]] = [[] for _ in solvers]
        self.ends: list[tuple[State, bool]] = [(solver.state, False) for solver in solvers]

    def _lines(self, sizes: Ints, sides: Ints) -> Lines:
        duals, within = [solver.dual for solver in self.solvers], np.arange(self.K.size)
        real = (within < sizes[:, :, None]).reshape(len(duals), -1)
        variable = np.full(real.shape, -1)
        variable[real] = np.concatenate([(-dual.signs).argsort(kind="stable") for dual in duals])
        counts = sizes.sum(axis=1)
        order = variable + (counts.cumsum() - counts)[:, None]

        def spread(each: Iterator[Floats]) -> Floats:
            return np.where(real, np.concatenate(list(each))[order], 0.0)

        half, C = spread(dual.diagonal for dual in duals) / 2, spread(dual.C for dual in duals)
        positive, largest = np.arange(real.shape[1]) < self.K.size, np.abs(half).max(axis=1)
        lines = Lines(
            svm=np.arange(len(duals)),
            sides=sides,
            zigzags=np.zeros(len(duals), np.intp),
            patience=np.array([solver.joint.patience for solver in self.solvers]),
            until_leap=np.array([solver.leap_after for solver in self.solvers]),
            flat=FLAT * np.where(largest > 0, largest, 1.0),
            variable=variable,
            place=np.where(real, (sides[:, :, None] * self.K.size + within).reshape(real.shape), 0),
            E=-spread(solver.state.gradient for solver in self.solvers),
            beta=spread(solver.state.beta for solver in self.solvers),
            low=np.where(positive, 0.0, -C),
            high=np.where(positive, C, 0.0),
            half=half,
            handicap=handicap(self.tol) / counts[:, None] * (variable + 1),
            rise_penalty=np.empty(real.shape),
            fall_penalty=np.empty(real.shape),
        )
        lines.mark_bounds(np.arange(real.size))
        return lines

    def climb(self, limit: int) -> Iterator[float]:
        """Until few are left, to go on alone. Yields the share that have finished."""
        turns_a_slice = 1 + 10 * SLICE_CELLS // (self.lines.E.size + 10_000)
        for turn in range(limit - 1):  # each is one step at most, and a leap may come on top
            lines = self.lines
            climbing, weary = self._step(lines)
            for line in weary.nonzero()[0].tolist():
                for _ in self._joint_step(lines, line, turn):
                    yield 1 - len(lines.svm) / len(self.solvers)
            for line in (lines.until_leap == 0).nonzero()[0].tolist():
                for _ in self._leap(lines, line, turn):
                    yield 1 - len(lines.svm) / len(self.solvers)
            if np.count_nonzero(climbing) <= 0.8 * len(climbing):
                self._leave(~climbing, at_top=True)
                if len(self.lines.svm) < FEWEST:
                    break
            if (turn + 1) % turns_a_slice == 0 or weary.any():
                yield 1 - len(lines.svm) / len(self.solvers)
        self._leave(np.ones(len(self.lines.svm), bool), at_top=False)
        self._record()

    def _step(self, lines: Lines) -> tuple[Bools, Bools]:
        """``Smo.choose_pair`` and ``Smo.update``. Says which are below the top, and which of them zigzag."""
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
        stepping = climbing & (lines.zigzags < lines.patience)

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
        lines.until_leap -= stepping
        self.pairs.append((np.where(stepping, lines.svm, -1), lines.variable.take(cells), new))
        return climbing, climbing ^ stepping

    def _joint_step(self, lines: Lines, line: int, turn: int) -> Iterator[None]:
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
                lines.until_leap[line] -= 1
                self.joints[svm].append((turn, variables[free].tolist(), box[0][free].tolist(), None))

    def _leap(self, lines: Lines, line: int, turn: int) -> Iterator[None]:
        svm = lines.svm.item(line)
        solver, (state, order) = self.solvers[svm], self._state(line)
        lines.until_leap[line] = solver.leap_after = -1
        if made := (yield from leap(state, self.tol, solver.cache_bytes)):
            beta, moved = made.state.beta, np.flatnonzero(made.state.beta != state.beta)
            lines.beta[line, order], lines.E[line, order] = beta, -made.state.gradient
            lines.mark_bounds(line * lines.E.shape[1] + order)
            self.joints[svm].append((turn + 1, moved.tolist(), beta[moved].tolist(), made.dimensions))

    def _state(self, line: int) -> tuple[State, Ints]:
        """As its solver would have it, and where its variables are in the line."""
        lines = self.lines
        dual = self.solvers[lines.svm[line]].dual
        order = lines.variable[line].argsort()[-len(dual.z) :]
        return State(dual, lines.beta[line][order], 0 - lines.E[line][order]), order

    def _leave(self, leaving: Bools, at_top: bool) -> None:
        lines = self.lines
        for line in leaving.nonzero()[0].tolist():
            self.solvers[lines.svm[line]].zigzags = lines.zigzags.item(line)
            self.ends[lines.svm[line]] = self._state(line)[0], at_top
        self.lines = lines.only(~leaving)

    def _record(self) -> None:
        """Deal the steps out to each SVM's own history."""
        svms, variables, values = (np.concatenate(part, axis=-1) for part in zip(*self.pairs, strict=True))
        turns = np.repeat(np.arange(len(self.pairs)), [len(stepped) for stepped, *_ in self.pairs])
        order = svms.argsort(kind="stable")
        ends = svms[order].searchsorted(np.arange(len(self.solvers) + 1)).tolist()
        turns = turns[order]
        moved, betas = (part.T[order].ravel().tolist() for part in (variables, values))
        for svm, solver in enumerate(self.solvers):
            start, end = ends[svm], ends[svm + 1]
            for turn, free, beta, dimensions in self.joints[svm]:
                stop = start + int(turns[start:end].searchsorted(turn))
                solver.history.record(moved[2 * start : 2 * stop], betas[2 * start : 2 * stop], each=2)
                solver.history.record_joint(free, beta, dimensions)
                start = stop
            solver.history.record(moved[2 * start : 2 * end], betas[2 * start : 2 * end], each=2)
            state, solver.converged = self.ends[svm]
            solver.reach(state)
