"""The trees' programming exercises, from an impurity to the whole of ID3."""

from functools import partial
from typing import Any

from .....teach.exercises.exercise import Exercise
from .....teach.exercises.pictures import Drawing
from .....tree import C45Classifier, ID3Classifier
from . import book, cases, growing, judging, slips

EPSILON = 1e-4  # lets through a small number added inside a logarithm
ENTROPY = r"\operatorname{Ent}(D) = -\sum_k p_k \log_2 p_k"
GAIN = r"\operatorname{Gain}(D, a) = \operatorname{Ent}(D) - \sum_v \frac{|D^v|}{|D|} \operatorname{Ent}(D^v)"
ON_LABELS = {"picked": cases.LABELS, "drawn": cases.some_labels, "from_data": cases.labels_of}
ON_A_COLUMN = {"picked": cases.COLUMNS, "drawn": cases.some_column, "from_data": cases.columns_of}


def _exercise(**fields: Any) -> Exercise:
    return Exercise(smaller=cases.fewer_rows, tolerance=EPSILON, lists_first=True, **fields)


def _tree(draw: Any) -> Drawing:
    return Drawing(draw, "tree", lambda data: bool(cases.nominal_columns(data)), "watermelon-2.0")


EXERCISES = (
    _exercise(
        book=book.entropy,
        formulas=(ENTROPY,),
        returns=("entropy",),
        working=partial(book.impurity_working, "entropy"),
        slips=slips.ENTROPY,
        drawing=_tree(growing.by_impurity),
        **ON_LABELS,
    ),
    _exercise(
        book=book.gini,
        formulas=(r"\operatorname{Gini}(D) = 1 - \sum_k p_k^2",),
        returns=("gini",),
        working=partial(book.impurity_working, "gini"),
        slips=slips.GINI,
        drawing=_tree(growing.by_impurity),
        **ON_LABELS,
    ),
    _exercise(
        book=book.gain,
        formulas=(GAIN, ENTROPY),
        returns=("gain",),
        working=partial(book.split_working, ID3Classifier),
        slips=slips.GAIN,
        drawing=_tree(growing.by_score),
        **ON_A_COLUMN,
    ),
    _exercise(
        book=book.gain_ratio,
        formulas=(
            r"\operatorname{Gain\_ratio}(D, a) = \frac{\operatorname{Gain}(D, a)}{\operatorname{IV}(a)}",
            r"\operatorname{IV}(a) = -\sum_v \frac{|D^v|}{|D|} \log_2 \frac{|D^v|}{|D|}",
        ),
        returns=("gain_ratio",),
        working=partial(book.split_working, C45Classifier),
        slips=slips.GAIN_RATIO,
        drawing=_tree(growing.by_score),
        **ON_A_COLUMN,
    ),
    _exercise(
        book=book.best_threshold,
        formulas=(r"t_i = \frac{a^i + a^{i+1}}{2}", r"t^* = \arg\max_t \operatorname{Gain}(D, a, t)"),
        returns=("threshold",),
        working=book.threshold_working,
        picked=cases.NUMBERS,
        drawn=cases.some_numbers,
        from_data=cases.numbers_of,
        judge=judging.threshold,
        slips=slips.THRESHOLD,
        drawing=Drawing(growing.by_threshold, "cuts", lambda data: bool(cases.numbers_of(data)), "iris"),
    ),
    _exercise(
        book=book.id3,
        formulas=(r"a_* = \arg\max_{a \in A} \operatorname{Gain}(D, a)", GAIN),
        returns=("tree",),
        working=judging.node_working,
        picked=cases.TABLES,
        drawn=cases.some_table,
        from_data=cases.tables_of,
        judge=judging.tree,
        drawing=_tree(growing.whole),
    ),
)
