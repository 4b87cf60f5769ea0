"""The built-in data sets. Their wording is the catalogue's ``dataset.<name>`` and its ``.credit``."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from ..errors import MelonError
from ..params import Param, Settings, require_known
from . import books, generators
from .packing import unpack_table
from .table import Table

Group = Literal["points", "curves", "books", "real"]
FOLDER = Path(__file__).parent / "sets"


@dataclass(frozen=True)
class Dataset:
    group: Group
    make: Callable[..., Table]
    params: tuple[Param, ...] = ()
    model: str | None = None  # the model that it is meant for
    settings: Settings = field(default_factory=dict)  # the book's own scene settings
    glossary: str | None = None  # its entry in sets/glossaries.json
    image_side: int | None = None  # if its first columns are the pixels of a square image, row by row


def load_dataset(name: str, **settings: Any) -> Table:
    """A built-in table. Generated ones take ``size``, ``noise``, ``data_seed`` and some ``classes``."""
    if name not in DATASETS:
        raise MelonError("unknown_dataset", setting="data", name=str(name)[:60], names=", ".join(DATASETS))
    dataset = DATASETS[name]
    checked = {p.name: p.check(settings.get(p.name, p.default)) for p in dataset.params}
    require_known(settings, checked)
    table = dataset.make(**checked)
    if dataset.glossary is None:
        return table
    return replace(table, glossary=json.loads((FOLDER / "glossaries.json").read_bytes())[dataset.glossary])


def _generator_params(size: int, noise: float) -> tuple[Param, ...]:
    return (
        Param("size", "int", size, low=4, high=100_000, slider=(10, 2000), log=True, place="main"),
        Param("noise", "float", noise, low=0, high=3, slider=(0, 1.5), place="main"),
        Param("data_seed", "int", 0, low=0, high=2**31 - 1),
    )


def _classes(default: int) -> Param:
    return Param("classes", "int", default, low=2, high=8, slider=(2, 8), place="main")


def _points(shape: generators.Shape, noise: float, size: int = 200, classes: int | None = None) -> Dataset:
    params = _generator_params(size, noise) + ((_classes(classes),) if classes else ())
    return Dataset("points", partial(generators.points, shape), params)


def _values(function: Callable[..., Any], inputs: list[str], size: int) -> Dataset:
    make = partial(generators.values, function, inputs)
    return Dataset("curves", make, _generator_params(size, 0.2), settings={"task": "regression"})


def _book(lines: dict[str, str], model: str, glossary: str | None = None, **settings: Any) -> Dataset:
    make = partial(books.printed, lines, settings.get("target"))
    return Dataset("books", make, (), model, BOOK | settings, glossary)


def _watermelon(features: dict[str, str], unknown: Any = None, **settings: Any) -> Dataset:
    make = partial(books.watermelon, features, unknown)
    return Dataset("books", make, (), "id3", BOOK | YES_FIRST | settings, "watermelon")


def _real(name: str, image_side: int | None = None) -> Dataset:
    def read() -> Table:
        from .sets import real

        return unpack_table((real.FOLDER / f"{name}.packed").read_text())

    return Dataset("real", read, glossary=name, image_side=image_side)


BOOK: Settings = {"nominal_splits": "one_vs_rest", "value_order": "appearance"}
YES_FIRST: Settings = {"class_order": ["是", "否"]}
HARD_MARGIN: Settings = {"kernel": "linear", "C": "inf", "tol": 1e-6}
MAZUR: Settings = {
    "target": "o1",
    "more_targets": ["o2"],
    "task": "regression",
    "hidden_layer_sizes": [2],
    "activation": "sigmoid",
    "output_activation": "sigmoid",
    "standardize_targets": False,
    "solver": "sgd",
    "learning_rate_init": 0.5,
    "alpha": 0,
    "batch_size": 1,
    "max_iter": 1,
    "initial_weights": [
        {"W": [[0.15, 0.20], [0.25, 0.30]], "b": [0.35, 0.35]},
        {"W": [[0.40, 0.45], [0.50, 0.55]], "b": [0.60, 0.60]},
    ],
}

DATASETS: dict[str, Dataset] = {
    "blobs": _points(generators.blobs, noise=0.8, classes=2),
    "moons": _points(generators.moons, noise=0.3),
    "circles": _points(generators.circles, noise=0.3, classes=2),
    "xor": _points(generators.xor, noise=0.1),
    "spirals": _points(generators.spirals, noise=0.1, size=300, classes=2),
    "linear": replace(_points(generators.linear, noise=0.0, size=80), settings={"kernel": "linear"}),
    "checkerboard": _points(generators.checkerboard, noise=0.0, size=400),
    "clusters": _points(generators.blobs, noise=0.55, classes=4),
    "rings": _points(generators.circles, noise=0.16, size=300, classes=3),
    "pinwheel": _points(generators.spirals, noise=0.12, size=300, classes=3),
    "blank": Dataset("points", partial(generators.points, generators.blobs, 0, 0.0, 0), (_classes(2),)),
    **{name: _values(curve, ["x"], 80) for name, curve in generators.CURVES.items()},
    **{name: _values(surface, ["x1", "x2"], 300) for name, surface in generators.SURFACES.items()},
    "blank-curve": Dataset(
        "curves", partial(generators.values, abs, ["x"], 0, 0.0, 0), settings={"task": "regression"}
    ),
    "watermelon-2.0": _watermelon(books.WATERMELON),
    "watermelon-2.0-split": _watermelon(
        books.WATERMELON,
        validation_rows=[4, 5, 8, 9, 11, 12, 13],
        attribute_order=["脐部", "色泽", "根蒂", "敲声", "纹理", "触感"],
        pruning="reduced_error",
    ),
    "watermelon-2.0a": _watermelon(books.WATERMELON, books.UNKNOWN_IN_ROWS),
    "watermelon-3.0": _watermelon(books.WATERMELON | books.MEASURED),
    "watermelon-3.0a": _watermelon(books.MEASURED),
    "lihang-5.1": _book(books.LOAN_APPLICATIONS, "id3", "lihang", notation="li", **YES_FIRST),
    "lihang-5.2": _book(books.TEN_VALUES, "cart", notation="li", task="regression"),
    "lihang-7.1": _book(books.THREE_POINTS, "svm", **HARD_MARGIN),
    "lihang-ex7.2": _book(books.FIVE_POINTS, "svm", **HARD_MARGIN),
    "tan-loan": _book(books.LOAN_DEFAULTS, "cart", "tan-loan"),
    "weather": _book(books.WEATHER, "id3", "weather"),
    "mazur": _book(books.ONE_ROW, "mlp", **MAZUR),
    "xor-gate": _book(books.XOR_GATE, "mlp"),
    **{name: _real(name) for name in ("iris", "wine", "breast-cancer")},
    "digits": _real("digits", image_side=8),
    **{name: _real(name) for name in ("diabetes", "penguins")},
}
