"""Decision trees, neural networks and support vector machines that show their work."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .data.builtin import load_dataset as load_dataset
    from .data.cells import Dialect as Dialect
    from .data.preparation import Preparation as Preparation
    from .data.read import read_table as read_table
    from .data.table import Column as Column
    from .data.table import Table as Table
    from .errors import MelonError as MelonError
    from .evaluate.parts import split as split
    from .export.model_file import load as load
    from .export.model_file import save as save
    from .export.prepared import PreparedModel as PreparedModel
    from .imported import from_sklearn as from_sklearn
    from .neural import Activation as Activation
    from .neural import MLPClassifier as MLPClassifier
    from .neural import MLPRegressor as MLPRegressor
    from .neural import Optimiser as Optimiser
    from .notebook import show as show
    from .svm import SVC as SVC
    from .svm import SVR as SVR
    from .svm import Kernel as Kernel
    from .teach.exercises import check as check
    from .tree import C45Classifier as C45Classifier
    from .tree import CARTClassifier as CARTClassifier
    from .tree import CARTRegressor as CARTRegressor
    from .tree import Criterion as Criterion
    from .tree import ID3Classifier as ID3Classifier
    from .worked.explain import explain as explain

__version__ = "0.3.0"

# Names load on first use, so the page starts without the families it does not show.
_HOMES = {
    "ID3Classifier": "tree",
    "C45Classifier": "tree",
    "CARTClassifier": "tree",
    "CARTRegressor": "tree",
    "Criterion": "tree",
    "MLPClassifier": "neural",
    "MLPRegressor": "neural",
    "Activation": "neural",
    "Optimiser": "neural",
    "SVC": "svm",
    "SVR": "svm",
    "Kernel": "svm",
    "Table": "data.table",
    "Column": "data.table",
    "Dialect": "data.cells",
    "PreparedModel": "export.prepared",
    "Preparation": "data.preparation",
    "read_table": "data.read",
    "load_dataset": "data.builtin",
    "split": "evaluate.parts",
    "explain": "worked.explain",
    "from_sklearn": "imported",
    "show": "notebook",
    "check": "teach.exercises",
    "save": "export.model_file",
    "load": "export.model_file",
    "MelonError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'melonlab' has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
