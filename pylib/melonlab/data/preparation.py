"""Turning a table into numbers for a network or an SVM, by rules learnt from the training rows alone.

A gap is filled. A number x becomes (x − shift) / divisor. A text column becomes one 0/1 column for each
of its values (one-hot), and a value that has no column of its own is 0 in all of them.
"""

import sys
from dataclasses import asdict, dataclass, replace
from importlib import import_module
from typing import Any, Self

import numpy as np

from ..arrays import Array, Floats
from ..errors import MelonError
from ..params import HasParams, Param
from .schema import KnowsColumns, Schema
from .spreads import median
from .table import Column, Table, unique_names

PARAMS = (
    Param("numeric", "bool", True, place="library"),
    Param("fill", "word", "median", words=("mean", "median")),
    Param("scale", "word", "standard", words=("standard", "minmax", "none")),
)
OUTPUT = Param("transform", "word", words=("default", "pandas", "polars"))
MOST_VALUES = 50  # only a text column's commonest values get columns,
MOST_ONE_HOT_CELLS = 20_000_000  # and fewer still where they would not fit in a browser's memory


@dataclass(frozen=True)
class Rule:
    """What is done to one column."""

    fill: float  # a number, or a category's index
    shift: float = 0.0
    divisor: float = 1.0
    one_hot: tuple[int, ...] | None = None  # the categories that get a column; None for numbers


class Preparation(HasParams, KnowsColumns):
    """Fills, scales and one-hot encodes. With ``numeric=False`` it changes nothing, which suits trees."""

    PARAMS = PARAMS
    rules_: tuple[Rule, ...]
    names_: list[str]  # of the columns that come out

    def __init__(self, numeric: bool = True, fill: str = "median", scale: str = "standard") -> None:
        self.numeric = numeric
        self.fill = fill
        self.scale = scale

    def fit(self, X: Any, y: Any = None) -> Self:
        self.checked_params()
        schema, matrix = Schema.learn(X)
        if not self.numeric:
            return self._adopt(schema, ())
        text_cells = len(matrix) * sum(categories is not None for categories in schema.categories)
        most = min(MOST_VALUES, max(2, MOST_ONE_HOT_CELLS // max(1, text_cells)))
        rules = [
            _number_rule(values, self.fill, self.scale)
            if categories is None
            else _text_rule(values, len(categories), most)
            for values, categories in zip(matrix.T, schema.categories, strict=True)
        ]
        return self._adopt(schema, tuple(rules))

    def transform(self, X: Any) -> Table:
        """A table, unless ``set_output`` or scikit-learn's configuration asks for a data frame."""
        table, kind = self._prepared(X), self._output_kind()
        if kind == "default":
            return table
        index = {"index": X.index} if kind == "pandas" and hasattr(X, "iloc") else {}
        frame: Table = import_module(kind).DataFrame(table.to_dict(), **index)
        return frame

    def _prepared(self, X: Any) -> Table:
        self.require_fitted()
        if not self.numeric:
            return self.schema_.table_of(X)
        if isinstance(X, Table) and len(X) == 0:
            return Table(tuple(Column(name, np.empty(0)) for name in self.names_))
        prepared: list[Floats] = []
        for values, rule in zip(self.schema_.encode(X, "Preparation").T, self.rules_, strict=True):
            filled = np.where(np.isnan(values), rule.fill, values)
            if rule.one_hot is None:
                with np.errstate(over="ignore"):  # the model refuses an infinite cell, and names it
                    prepared.append((filled - rule.shift) / rule.divisor)
            else:
                prepared.extend(np.equal.outer(rule.one_hot, filled).astype(float))
        return Table(tuple(map(Column, self.names_, prepared)), glossary=getattr(X, "glossary", {}))

    def fit_transform(self, X: Any, y: Any = None) -> Table:
        return self.fit(X).transform(X)

    def scaling(self, name: str) -> tuple[float, float]:
        """(shift, divisor) of a column, which is (0, 1) for any that is not scaled."""
        rule = dict(zip(self.schema_.names, self.rules_, strict=False)).get(name)
        return (rule.shift, rule.divisor) if rule else (0.0, 1.0)

    def scalings(self) -> tuple[Floats, Floats]:
        """The shifts and the divisors of all the columns that come out."""
        rules = [rule for rule in self.rules_ for _ in rule.one_hot or [None]]
        return np.array([rule.shift for rule in rules]), np.array([rule.divisor for rule in rules])

    def _adopt(self, schema: Schema, rules: tuple[Rule, ...]) -> Self:
        self.schema_, self.rules_, self.names_ = schema, rules, self._names_out(schema, rules)
        return self

    def _names_out(self, schema: Schema, rules: tuple[Rule, ...]) -> list[str]:
        names = [] if self.numeric else list(schema.names)
        for name, categories, rule in zip(schema.names, schema.categories, rules, strict=self.numeric):
            names += [f"{name}={categories[code]}" for code in rule.one_hot or ()] if categories else [name]
        return unique_names(names)

    def state(self) -> dict[str, Any]:
        """Everything that was learnt, as plain JSON data."""
        return {
            "params": self.checked_params(),
            **self.schema_.state(),
            "rules": [
                asdict(rule) | {"one_hot": rule.one_hot and list(rule.one_hot)} for rule in self.rules_
            ],
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        try:
            params = {param.name: param.check(state["params"][param.name]) for param in PARAMS}
            schema = Schema.from_state(state)
            rules = map(_restored_rule, state["rules"], schema.categories)
            return cls(**params)._adopt(schema, tuple(rules))
        except (LookupError, TypeError, ValueError, OverflowError):
            raise MelonError("damaged_preparation") from None

    # scikit-learn's conventions, for Pipeline, ColumnTransformer and GridSearchCV

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """``input_features`` names columns that came with no names of their own."""
        schema = self.schema_
        if input_features is not None and not schema.named:
            schema = replace(schema, names=tuple(map(str, input_features)))
        return np.array(self._names_out(schema, self.rules_), dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        if transform is not None:  # under this name, scikit-learn's clone carries it over
            self._sklearn_output_config = {"transform": OUTPUT.check(transform)}
        return self

    def _output_kind(self) -> str:
        sklearn = sys.modules.get("sklearn")
        usual = sklearn.get_config()["transform_output"] if sklearn else "default"
        return str(getattr(self, "_sklearn_output_config", {}).get("transform", usual))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        return Tags(None, TargetTags(required=False), TransformerTags(), input_tags=InputTags(allow_nan=True))


def _number_rule(values: Floats, fill: str, scale: str) -> Rule:
    gaps = np.isnan(values)
    if gaps.all():
        return Rule(0.0)
    # Work in units of a power of two: that is exact, and squares of values near 1e300 cannot overflow.
    unit = 2.0 ** (int(np.frexp(np.abs(values[~gaps]).max())[1]) - 1)
    known = values[~gaps] / unit
    typical = float(known.mean() if fill == "mean" else median(known))
    if scale == "none":
        return Rule(typical * unit)
    low, high = float(known.min()), float(known.max())
    if low == high:
        return Rule(low * unit, low * unit)
    if _only_rounding(known, unit):
        return Rule(typical * unit, typical * unit, max(1.0, unit))
    if scale == "minmax":
        return Rule(typical * unit, low * unit, (high - low) * unit)
    filled = np.where(gaps, typical, values / unit)
    return Rule(typical * unit, float(filled.mean()) * unit, float(filled.std()) * unit)


def _only_rounding(known: Floats, unit: float) -> bool:
    """Whether values that differ are one number but for rounding error, which scaling would blow up."""
    if np.ptp(known) < 1e-14:  # 0.3 and 0.1 + 0.2
        return True
    # 0 and 0.1 + 0.2 − 0.3. What is left of a subtraction has few binary digits, unlike a tiny measurement.
    return 2**-64 <= unit < 2**-40 and not (known * unit * 2**64 % 1).any()


def _text_rule(codes: Floats, categories: int, most: int) -> Rule:
    if categories == 0:
        return Rule(0.0)  # all gaps: a column of zeros
    counts = np.bincount(codes[~np.isnan(codes)].astype(np.intp), minlength=categories)
    commonest = np.argsort(-counts, kind="stable")[:most].tolist()
    return Rule(float(commonest[0]), one_hot=tuple(sorted(commonest)))


def _restored_rule(stored: dict[str, Any], categories: tuple[str, ...] | None) -> Rule:
    fill, shift, divisor = (float(stored[name]) for name in ("fill", "shift", "divisor"))
    one_hot = tuple(map(int, stored["one_hot"])) if categories else None
    if not np.isfinite([fill, shift, divisor]).all() or divisor <= 0 or len(one_hot or ()) > MOST_VALUES:
        raise ValueError(stored)
    return Rule(fill, shift, divisor, one_hot)
