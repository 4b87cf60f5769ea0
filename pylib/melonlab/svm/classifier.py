"""Support vector classification. Several classes get an SVM for each pair of them, which vote."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Array, Floats, Ints
from ..data.targets import class_label, row_weights
from ..data.unscaled import POOR
from ..display import word
from ..errors import MelonError
from ..estimator import Classifier
from ..params import Param, Settings
from .dual import Dual, State
from .estimator import SupportVectorMachine
from .parameters import COST, KERNEL, SHARED_PARAMS

MOST_CLASSES = 50


def _pairs(classes: int) -> list[tuple[int, int]]:
    """In scikit-learn's order."""
    return [(1, 0)] if classes == 2 else list(combinations(range(classes), 2))


@dataclass(kw_only=True, repr=False, eq=False)
class SVC(SupportVectorMachine, Classifier):
    """The widest margin, with slack at a price of C. ``C=float("inf")`` allows none."""

    PARAMS = (
        KERNEL,
        replace(COST, infinite=True),
        *SHARED_PARAMS,
        Param("class_weight", "word", words=("balanced",), optional=True, objects=True),
        Param("class_order", "text", many=True, optional=True, among="classes"),
        Param("decision_function_shape", "word", words=("ovr", "ovo"), place="library"),
    )

    class_weight: Mapping[Any, float] | str | None = None
    class_order: list[str] | None = None
    decision_function_shape: str = "ovr"

    @property
    def svm_pairs(self) -> list[tuple[int, int]]:
        """The positive and negative class of each of ``svms_``, as places in ``class_order_``."""
        return _pairs(len(self.class_order_))

    @property
    def pairs_(self) -> list[tuple[int, int]]:
        """Each SVM's positive and negative class as scikit-learn lists them: places in ``classes_``."""
        return _pairs(len(self.class_order_))

    def _listing(self) -> tuple[Ints, Floats]:
        place = self.class_order_.argsort().tolist()
        if place == sorted(place):
            return np.arange(self._svm_count()), np.ones(self._svm_count())
        found = {pair: (svm, 1.0) for svm, pair in enumerate(self.svm_pairs)}
        found |= {(b, a): (svm, -1.0) for (a, b), (svm, _) in found.items()}
        svms, signs = zip(*(found[place[a], place[b]] for a, b in self.pairs_), strict=True)
        return np.array(svms), np.array(signs)

    def _svm_count(self) -> int:
        return len(self.class_order_) * (len(self.class_order_) - 1) // 2 or -1

    def _pose(
        self, X: Floats, y: Any, sample_weight: Any, diagonal: Floats, settings: Settings
    ) -> list[Dual]:
        codes = self.learn_classes(y, len(X), settings["class_order"])
        if len(self.class_order_) < 2:
            raise MelonError("svm_one_class")
        if len(self.class_order_) > MOST_CLASSES:
            raise MelonError(
                "svm_many_classes", setting="target", found=len(self.class_order_), most=MOST_CLASSES
            )
        class_weights = self._class_weights(np.bincount(codes))
        self.class_weight_ = self.in_sorted_order(class_weights)
        weights = row_weights(sample_weight, len(X)) * class_weights[codes]
        if not (totals := np.bincount(codes, weights)).all():
            raise MelonError("svm_weightless_class", label=self.class_order_[totals.argmin()])
        members = (codes == np.arange(len(totals))[:, None]) & (weights > 0)

        def dual(positive: int, negative: int) -> Dual:
            rows = (members[positive] | members[negative]).nonzero()[0]
            signs = np.where(members[positive][rows], 1.0, -1.0)
            return Dual(self.kernel_, X, rows, signs, signs, settings["C"] * weights[rows], diagonal[rows])

        return [dual(*pair) for pair in self.svm_pairs]

    def _class_weights(self, counts: Ints) -> Floats:
        if self.class_weight == "balanced":
            balanced: Floats = counts.mean() / counts
            return balanced
        given = self.class_weight or {}
        if isinstance(given, Mapping) and all(
            isinstance(w, Real) and 0 <= float(w) < 1e12 for w in given.values()
        ):
            labels = [class_label(label) for label in self.class_order_.tolist()]
            # A key may equal its class, as 1 equals True, or spell it, as in a model file.
            spelling = dict(zip(self.class_order_.tolist(), labels, strict=True))
            by_label = {spelling.get(key, class_label(key)): weight for key, weight in given.items()}
            # A fold may lack a class, but an unknown name beside a class left out is a slip of the pen.
            if set(by_label) <= set(labels) or set(labels) <= set(by_label):
                return np.array([by_label.get(label, 1) for label in labels], dtype=float)
        raise MelonError("svm_class_weight", setting="class_weight")

    def _is_poor(self, state: State) -> bool:
        signs = state.dual.signs
        rarer = min(np.count_nonzero(signs > 0), np.count_nonzero(signs < 0))
        return bool(np.count_nonzero(state.slack > 1) > POOR * rarer)

    def _margin(self) -> dict[str, object]:
        widths = np.atleast_1d(getattr(self, "margin_width_", []))  # a model file does not hold them
        if len(widths) > 1:
            return {
                "margin": word(
                    "margins", least=f"{min(widths):.4g}", most=f"{max(widths):.4g}", count=len(widths)
                )
            }
        return {"margin": f"{widths[0]:.4g}"} if len(widths) else {}

    def _arrange_support(self) -> None:
        """Class by class, as scikit-learn lists them."""
        order = np.argsort(self._support_classes(), kind="stable")
        place = order.argsort()
        self.support_, self.support_vectors_ = self.support_[order], self.support_vectors_[order]
        self.svms_ = [replace(svm, support=place[svm.support]) for svm in self.svms_]

    def _support_classes(self) -> Ints:
        classes = np.zeros(len(self.support_), dtype=np.intp)
        for svm, pair in zip(self._listed_svms(), self.pairs_, strict=True):
            classes[svm.support] = np.where(svm.beta > 0, *pair)
        return classes

    @property
    def n_support_(self) -> Ints:
        return np.bincount(self._support_classes(), minlength=len(self.class_order_))

    @property
    def dual_coef_(self) -> Floats:
        """y·α, with a column for each support vector and a row for each class other than its own."""
        coef = np.zeros((len(self.class_order_) - 1, len(self.support_)))
        for svm, (positive, negative) in zip(self._listed_svms(), self.pairs_, strict=True):
            rival = np.where(svm.beta > 0, negative - (negative > positive), positive - (positive > negative))
            coef[rival, svm.support] = svm.beta
        return coef

    def votes(self, decisions: Floats) -> Floats:
        """For each row, how many SVMs chose each class. f(x) = 0 goes to the earlier, or as in LIBSVM."""
        return self._votes(decisions, zero_to_earlier=self.origin_ is None)

    def _votes(self, decisions: Floats, zero_to_earlier: bool) -> Floats:
        votes = np.zeros((len(self.class_order_), len(decisions)))
        for f, (positive, negative) in zip(decisions.T, self.svm_pairs, strict=True):
            won = f >= 0 if (positive < negative) == zero_to_earlier else f > 0
            votes[positive] += won
            votes[negative] += ~won
        return votes.T

    def predict(self, X: Any) -> Array:
        winners = self.votes(self.decisions(X)).argmax(axis=1)
        labels: Array = self.class_order_[winners]
        return labels

    def decision_function(self, X: Any) -> Floats:
        """f(x) for two classes. For more, each class's votes nudged by its sum of f, or with "ovo" each f."""
        decisions, (svms, signs) = self.decisions(X), self._listing()
        if len(self.class_order_) == 2:
            return signs * decisions[:, 0]
        if self.decision_function_shape == "ovo":
            return signs * decisions[:, svms]
        positive, negative = np.eye(len(self.class_order_))[np.transpose(self.svm_pairs)]
        confidence: Floats = decisions @ (positive - negative)
        nudge: Floats = confidence / (3 * (np.abs(confidence) + 1))  # never as much as a vote
        return self.in_sorted_order(self._votes(decisions, zero_to_earlier=True) + nudge)
