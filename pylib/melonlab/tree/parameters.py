"""The trees' parameters, each declared once."""

from dataclasses import replace
from typing import Any, NotRequired, TypedDict, cast

from ..data.schema import Schema
from ..errors import MelonError
from ..params import Param, Settings, checked_record
from ..parts import PartParam
from .criteria import CRITERIA
from .forced import Forced

MOST_FORCED = 1000
_ON_TRAINING_ERRORS = ("pessimistic", "confidence")
_METHODS = ("pre", "reduced_error", *_ON_TRAINING_ERRORS, "loss", "cost_complexity", "cross_validation")


PRUNING = Param("pruning", "word", words=("auto", "none", *_METHODS), place="main")
REGRESSION_PRUNING = replace(PRUNING, words=tuple(w for w in PRUNING.words if w not in _ON_TRAINING_ERRORS))
CRITERION = PartParam("criterion", "word", words=tuple(CRITERIA), place="main")
REGRESSION_CRITERION = Param("criterion", "word", words=("squared_error",), place="library")
NOMINAL_SPLITS = Param("nominal_splits", "word", words=("subsets", "one_vs_rest"))
VALUE_ORDER = Param("value_order", "word", words=("sorted", "appearance"))
J48 = (
    Param("convention", "word", words=("textbook", "j48"), place="main"),
    Param("min_branch_weight", "float", low=0, exclusive=True, slider=(1, 50), when={"convention": ("j48",)}),
)
SHARED = (
    Param("max_depth", "int", low=0, optional=True, slider=(1, 12), place="main"),
    Param("min_samples_leaf", "int", low=1, high=10**9, slider=(1, 50), place="main"),
    Param("min_samples_split", "int", low=2, high=10**9, slider=(2, 100)),
    Param("min_weight_split", "float", low=0, slider=(0, 20)),
    Param("min_gain", "float", low=0, slider=(0, 0.5)),
    Param("growth", "word", words=("auto", "textbook", "sparing")),
    Param("prune_ties", "bool", place="main", when={"pruning": ("reduced_error",)}),
    Param("alpha", "float", low=0, slider=(0, 20), place="main", when={"pruning": ("loss",)}),
    Param("ccp_alpha", "float", low=0, slider=(0, 0.1), when={"pruning": ("auto", "cost_complexity")}),
    Param(
        "ccp_folds",
        "int",
        low=2,
        high=100,
        slider=(2, 10),
        when={"pruning": ("cost_complexity", "cross_validation")},
    ),
    Param("ccp_margin", "float", low=0, slider=(0, 2), when={"pruning": ("cross_validation",)}),
    Param("attribute_order", "text", optional=True, many=True, among="features"),
    Param("validation_fraction", "float", low=0, high=0.9, exclusive=True, place="library"),
    Param("random_state", "int", low=0, optional=True, objects=True, place="library"),
)
FOR_CLASSES = (
    Param(
        "confidence",
        "float",
        low=1e-6,
        high=0.5,
        slider=(0.01, 0.5),
        when={"pruning": ("auto", "confidence")},
    ),
    Param("class_order", "text", optional=True, many=True, among="classes"),
)
_PATH = Param("path", "int", low=0, high=10**9, many=True)
_FEATURE = Param("feature", "text")
_THRESHOLD = Param("threshold", "float", optional=True)


class ChosenSplit(TypedDict):
    path: list[int]
    feature: str
    threshold: NotRequired[float]


def pruning_in_force(settings: Settings) -> str:
    if settings["pruning"] != "auto":
        return str(settings["pruning"])
    if settings["ccp_alpha"] > 0:
        return "cost_complexity"
    return "confidence" if settings.get("convention") == "j48" else "none"


def feature_index(schema: Schema, name: Any, setting: str) -> int:
    if name not in schema.names:
        raise MelonError("no_column", setting=setting, column=name, columns=", ".join(schema.names[:30]))
    return schema.names.index(name)


def checked_splits(splits: Any) -> list[ChosenSplit]:
    refusal = MelonError("tree_bad_splits", limit=MOST_FORCED)
    if not isinstance(splits, list | tuple) or len(splits) > MOST_FORCED:
        raise refusal
    checked = (checked_record(split, (_PATH, _FEATURE, _THRESHOLD), lambda _: refusal) for split in splits)
    return [cast(ChosenSplit, {k: v for k, v in split.items() if v is not None}) for split in checked]


def forced_splits(schema: Schema, splits: Any) -> list[Forced]:
    forced = []
    for split in checked_splits(splits) if splits else ():
        feature = feature_index(schema, split["feature"], "splits")
        threshold = None if schema.categories[feature] else split.get("threshold")
        forced.append(Forced(tuple(split["path"]), feature, threshold))
    return forced
