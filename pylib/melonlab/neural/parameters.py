"""The networks' parameters and limits."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..params import Param
from ..parts import PartParam
from .activations import ACTIVATIONS, Activation
from .inputs import DERIVED
from .optimisers import OPTIMISERS, Optimiser

MOST_HIDDEN_LAYERS = 12
MOST_EPOCHS = 1_000_000
MOST_UNITS = 1024  # in a layer
MOST_PARAMETERS = 2_000_000
MOST_CELLS = 50_000_000  # of the inputs and targets, and of one batch's arrays

SCIKIT_LEARN_NAMES = {"logistic": "sigmoid", "identity": "linear"}
RATE = Param(
    "learning_rate_init", "float", low=0, high=1e6, exclusive=True, slider=(1e-4, 10), log=True, place="main"
)

_EARLY = {"early_stopping": (True,)}
_BELOW_ONE = 0.999999


@dataclass(repr=False, eq=False)
class SharedArguments:
    """What both networks' constructors take. The parameters below say what each may be."""

    hidden_layer_sizes: Sequence[int] = (32, 32)
    activation: str | Activation | Sequence[str | Activation] = "relu"
    _: KW_ONLY
    solver: str | Optimiser = "adam"
    learning_rate_init: float = 0.003
    batch_size: int | str = "auto"
    max_iter: int = 200
    alpha: float = 0.01
    l1: float = 0.0
    derived_inputs: Sequence[str] = ()
    init: str = "auto"
    initial_weights: Any = None
    momentum: float = 0.9
    rho: float = 0.9
    beta_1: float = 0.9
    beta_2: float = 0.999
    epsilon: float = 1e-8
    shuffle: bool = True
    early_stopping: bool = False
    n_iter_no_change: int = 10
    tol: float = 1e-4
    validation_fraction: float = 0.1
    random_state: Any = 0


class ActivationParam(PartParam):
    def from_python(self, value: Any) -> Any:
        """scikit-learn's name for one, or an ``Activation``. A built-in one is checked to its name."""
        if isinstance(value, Activation) and value.name in self.words:
            return value.name
        if callable(value):
            (value if isinstance(value, Activation) else Activation(value, None)).check()
            return value
        return SCIKIT_LEARN_NAMES.get(value) if isinstance(value, str) else None


class OptimiserParam(PartParam):
    def from_python(self, value: Any) -> Any:
        """An ``Optimiser``, or the step function of one that remembers nothing."""
        value = Optimiser(value) if callable(value) and not isinstance(value, Activation) else value
        if not isinstance(value, Optimiser):
            return None
        value.check()
        return value.name or value


class _NotEmpty:
    def __contains__(self, value: object) -> bool:
        return bool(value)


def _constant(name: str, **limits: Any) -> Param:
    """Shown while the optimiser is one that takes it."""
    takers = tuple(solver for solver, optimiser in OPTIMISERS.items() if name in optimiser.constants)
    return Param(name, "float", low=0, when={"solver": takers}, **limits)


SHARED = (
    Param("hidden_layer_sizes", "int", low=1, high=MOST_UNITS, many=True, place="main"),
    ActivationParam(
        "activation",
        "word",
        words=ACTIVATIONS,
        many=True,
        single=True,
        place="main",
        when={"hidden_layer_sizes": _NotEmpty()},
    ),
    OptimiserParam("solver", "word", words=OPTIMISERS, place="main"),
    RATE,
    Param("batch_size", "int", low=1, high=1e7, words=("auto",), slider=(1, 256), log=True),
    Param("max_iter", "int", low=1, high=MOST_EPOCHS, slider=(1, 2000), log=True),
    Param("alpha", "float", low=0, high=1e6, slider=(1e-4, 10), log=True),
    Param("l1", "float", low=0, high=1e6, slider=(1e-4, 10), log=True),
    Param("derived_inputs", "word", words=DERIVED, many=True, place="hidden"),
    Param("init", "word", words=("auto", "xavier", "he", "zero"), when={"initial_weights": (None,)}),
    Param("initial_weights", "json", optional=True, per_data=True),
    _constant("momentum", high=_BELOW_ONE, slider=(0, 0.99)),
    _constant("rho", high=_BELOW_ONE, slider=(0, 0.999)),
    _constant("beta_1", high=_BELOW_ONE, slider=(0, 0.99)),
    _constant("beta_2", high=_BELOW_ONE, slider=(0, 0.999)),
    _constant("epsilon", high=1, exclusive=True),
    Param("shuffle", "bool"),
    Param("early_stopping", "bool"),
    Param("n_iter_no_change", "int", low=1, high=1e9, slider=(1, 100), when=_EARLY),
    Param("tol", "float", low=0, when=_EARLY),
    Param("validation_fraction", "float", low=0, high=0.9, exclusive=True, place="library"),
    Param("random_state", "int", low=0, high=2**32 - 1, optional=True, objects=True, place="library"),
)
CLASSIFIER = (
    *SHARED,
    Param("output_activation", "word", words=("auto", "sigmoid", "softmax")),
    Param("loss", "word", words=("cross_entropy", "squared_error")),
    Param("class_order", "text", optional=True, many=True, among="classes"),
)
REGRESSOR = (
    *SHARED,
    Param("output_activation", "word", words=("linear", "relu", "sigmoid")),
    Param("standardize_targets", "bool"),
    Param("clip_targets", "bool"),
)
