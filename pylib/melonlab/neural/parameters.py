"""The networks' parameters and limits."""

from ..params import Param
from .activations import ACTIVATIONS
from .inputs import DERIVED
from .optimisers import OPTIMISERS

MOST_HIDDEN_LAYERS = 12
MOST_UNITS = 1024  # in a layer
MOST_PARAMETERS = 2_000_000
MOST_CELLS = 50_000_000  # of the inputs and targets, and of one batch's arrays

SCIKIT_LEARN_NAMES = {"logistic": "sigmoid", "identity": "linear"}
RATE = Param(
    "learning_rate_init", "float", low=0, high=1e6, exclusive=True, slider=(1e-4, 10), log=True, place="main"
)

_ADAM = {"solver": ("adam",)}
_EARLY = {"early_stopping": (True,)}
_BELOW_ONE = 0.999999

SHARED = (
    Param("hidden_layer_sizes", "int", low=1, high=MOST_UNITS, many=True, place="main"),
    Param("activation", "word", words=tuple(ACTIVATIONS), many=True, single=True, place="main"),
    Param("solver", "word", words=tuple(OPTIMISERS), place="main"),
    RATE,
    Param("batch_size", "int", low=1, high=1e7, words=("auto",), slider=(1, 256), log=True),
    Param("max_iter", "int", low=1, high=1e6, slider=(1, 2000), log=True),
    Param("alpha", "float", low=0, high=1e6, slider=(1e-4, 10), log=True),
    Param("l1", "float", low=0, high=1e6, slider=(1e-4, 10), log=True),
    Param("derived_inputs", "word", words=DERIVED, many=True, place="hidden"),
    Param("init", "word", words=("auto", "xavier", "he", "zero"), when={"initial_weights": (None,)}),
    Param("initial_weights", "json", optional=True, per_data=True),
    Param("momentum", "float", low=0, high=_BELOW_ONE, slider=(0, 0.99), when={"solver": ("momentum",)}),
    Param("rho", "float", low=0, high=_BELOW_ONE, slider=(0, 0.999), when={"solver": ("rmsprop",)}),
    Param("beta_1", "float", low=0, high=_BELOW_ONE, slider=(0, 0.99), when=_ADAM),
    Param("beta_2", "float", low=0, high=_BELOW_ONE, slider=(0, 0.999), when=_ADAM),
    Param("epsilon", "float", low=0, high=1, exclusive=True, when={"solver": ("rmsprop", "adam")}),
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
)
