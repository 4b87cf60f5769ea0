"""``explain(model, X, y)``: every step of a fit, worked out when it is asked for."""

import json
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from inspect import signature
from numbers import Integral
from typing import Any, NamedTuple, Protocol, overload, runtime_checkable

import numpy as np

from ..errors import MelonError, MelonIndexError, MelonTypeError
from ..estimator import Estimator
from ..registry import family_of, model_name
from .document import Document
from .facts import plain_facts
from .latex import to_latex
from .markdown import inline, to_markdown
from .writer import Writer

MOST_LISTED = 12
Write = Callable[[Any, Writer], Document]


class Steps(Protocol):
    """The steps of one fit."""

    def __len__(self) -> int: ...

    def facts(self, index: int) -> Any:
        """The step's numbers, with no words in them."""

    def write(self, facts: Any, writer: Writer) -> Document: ...

    def predicting(self, model: Any, row: Any) -> tuple[Any, Write]:
        """The facts of the fitted model's prediction for an X of one row, and what writes them."""


class Replay(NamedTuple):
    """What a family's ``replay(twin, X, y, **fit_arguments)`` returns, having fitted the twin."""

    steps: Steps
    arrives_at: Callable[[Any], bool]  # whether the steps end in this fitted model


@runtime_checkable
class Prepared(Protocol):
    """An estimator behind the preparation of its data."""

    @property
    def estimator(self) -> Estimator: ...

    def inputs(self, X: Any) -> Any: ...


@dataclass(frozen=True)
class WorkedStep:
    facts: Any
    write: Write
    glossary: dict[str, dict[str, str]]

    def document(self, lang: str = "en", notation: str = "zhou", digits: int = 3) -> Document:
        return self.write(self.facts, Writer(lang, notation, digits, self.glossary))

    def to_markdown(self, lang: str = "en", notation: str = "zhou", digits: int = 3) -> str:
        return to_markdown([self.document(lang, notation, digits)])

    def to_latex(self, lang: str = "en", notation: str = "zhou", digits: int = 3) -> str:
        return to_latex([self.document(lang, notation, digits)])

    def to_json(self) -> str:
        """Its facts."""
        return json.dumps(plain_facts(self.facts), ensure_ascii=False, allow_nan=False)

    def _repr_markdown_(self) -> str:
        return self.to_markdown()

    def __repr__(self) -> str:
        return f"<WorkedStep: {inline(self.document().title)}>"


class Explanation(Sequence[WorkedStep]):
    """In a notebook it shows as a table of contents, since the steps may be thousands."""

    def __init__(self, steps: Steps, model: Estimator, X: Any, inputs: Callable[[Any], Any]) -> None:
        self._steps, self._model, self._X, self._inputs = steps, copy(model), X, inputs
        self._glossary: dict[str, dict[str, str]] = getattr(X, "glossary", {})

    def prediction(self, row: Any) -> WorkedStep:
        """How the model answers one row: a new one, or that of X at this position, counted from 0."""
        if isinstance(row, Integral):
            dense = self._X.toarray() if hasattr(self._X, "toarray") else self._X  # from scikit-learn
            table = self._model.schema_.table_of(dense)
            one = table.take([_place(int(row), len(table), "no_such_position")])
        else:
            is_bare = isinstance(row, list | tuple | np.ndarray) and all(map(_is_cell, row))
            one = self._inputs([row] if is_bare else row)
        if (count := len(self._model.encode(one))) != 1:
            raise MelonError("one_row", count=count)
        return WorkedStep(*self._steps.predicting(self._model, one), self._glossary)

    def __len__(self) -> int:
        return len(self._steps)

    def __repr__(self) -> str:
        return f"<Explanation of {len(self)} steps>"

    def _repr_markdown_(self) -> str:
        titles = (inline(step.document().title) for step in self[:MOST_LISTED])
        lines = [f"- `[{index}]` {title}" for index, title in enumerate(titles)]
        if len(self) > MOST_LISTED:
            lines.append(f"- … `[{len(self) - 1}]`")
        return "\n".join(lines)

    @overload
    def __getitem__(self, index: int) -> WorkedStep: ...
    @overload
    def __getitem__(self, index: slice) -> list[WorkedStep]: ...
    def __getitem__(self, index: int | slice) -> WorkedStep | list[WorkedStep]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        facts = self._steps.facts(_place(index, len(self), "no_such_step"))
        return WorkedStep(facts, self._steps.write, self._glossary)


def _place(index: int, count: int, code: str) -> int:
    if not -count <= index < count:
        raise MelonIndexError(code, step=index, last=count - 1)
    return range(count)[index]


def _is_cell(value: Any) -> bool:
    return value is None or np.isscalar(value)


def explain(model: Estimator | Prepared, X: Any, y: Any, **fit_arguments: Any) -> Explanation:
    """The steps by which ``model.fit(X, y, **fit_arguments)`` arrived at the fitted model.

    A model from scikit-learn is never fitted again. Its steps are what can be read from it.
    """
    preparing = []
    while isinstance(model, Prepared):
        preparing.append(model.inputs)
        model = model.estimator

    def inputs(rows: Any) -> Any:
        for prepare in preparing:
            rows = prepare(rows)
        return rows

    if not isinstance(model, Estimator):
        raise MelonTypeError("cannot_explain", kind=type(model).__name__)
    model.require_fitted()
    known = list(signature(model.fit_steps).parameters)
    if unknown := fit_arguments.keys() - known:
        raise MelonTypeError("explain_argument", name=min(unknown), known=", ".join(known))
    if fit_arguments.get("X_val") is not None:
        fit_arguments["X_val"] = inputs(fit_arguments["X_val"])
    family, X = family_of(model_name(model)), inputs(X)
    if model.origin_:
        return Explanation(family.load(family.imported).steps(model, X, y, **fit_arguments), model, X, inputs)
    steps, arrives_at = family.load(family.replay)(unfitted_twin(model), X, y, **fit_arguments)
    if not arrives_at(model):
        raise MelonError("other_fit")
    return Explanation(steps, model, X, inputs)


def unfitted_twin(model: Estimator) -> Estimator:
    """A model keeps no history, so its fit is repeated, on a copy that will draw the same random numbers."""
    twin = copy(model)
    for learnt in [name for name in vars(twin) if name.endswith("_")]:
        delattr(twin, learnt)
    return twin.set_params(random_state=model.seed_) if hasattr(model, "seed_") else twin
