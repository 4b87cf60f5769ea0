"""From scikit-learn's weights to ours, and whether some rows can be those that trained them."""

import math
from typing import Any

import numpy as np

from ....errors import MelonError
from ....imported.given import GivenRows, checked_rows, origin_of, other_rows
from ....neural import MLPClassifier, MLPRegressor
from ....neural.base import MLP
from ....neural.losses import loss_terms
from ....params import Settings

ALIKE = ("activation", "alpha", "learning_rate_init", "max_iter", "shuffle", "beta_1", "beta_2", "epsilon")
# scikit-learn clips probabilities at its floats' epsilon, so it may record a row's loss as no more than this.
CLIPPED = -math.log(np.finfo(np.float32).eps)


def convert(fitted: Any, given: GivenRows) -> MLP:
    classes = getattr(fitted, "classes_", None)
    if classes is not None and fitted.out_activation_ == "logistic" and fitted.n_outputs_ > 1:
        raise MelonError("sklearn_outputs", kind=given.kind)
    if classes is not None and len(classes) < 2:
        raise given.lacking("classes_", classes.tolist())
    if classes is None and fitted.out_activation_ != "identity":
        raise given.lacking("loss", fitted.loss)
    settings = _settings(fitted, len(given.X))
    kind: type[MLP] = MLPClassifier
    if classes is None:
        kind, settings = MLPRegressor, settings | {"standardize_targets": False, "clip_targets": False}
    model = given.estimator(kind, settings, _record(fitted), classes)
    layers = [{"W": W.T, "b": b} for W, b in zip(fitted.coefs_, fitted.intercepts_, strict=True)]
    unscaled = {"offset": [0] * fitted.n_outputs_, "scale": [1] * fitted.n_outputs_}
    curve = origin_of(model).record["loss_curve"]
    model.restore_state({"layers": layers, "epochs": len(curve) or int(fitted.n_iter_), "seed": 0} | unscaled)
    model.loss_curve_ = list(curve)
    require_own_rows(model, given.X, given.y)
    return model


def _settings(fitted: Any, rows: int) -> Settings:
    """The nearest of ours. They matter only if she trains it afresh."""
    settings = {name: getattr(fitted, name) for name in ALIKE}
    settings["hidden_layer_sizes"] = [len(biases) for biases in fitted.intercepts_[:-1]]
    settings["batch_size"] = min(200, rows) if fitted.batch_size == "auto" else fitted.batch_size
    if fitted.solver == "sgd":
        settings |= {
            "solver": "momentum" if fitted.momentum else "sgd",
            "momentum": min(fitted.momentum, 0.999),
        }
    return settings


def _record(fitted: Any) -> Settings:
    # L-BFGS records no curve, but leaves that of an earlier fit by another solver in place.
    recorded = () if fitted.solver == "lbfgs" else fitted.loss_curve_
    curve = [float(loss) for loss in recorded if math.isfinite(loss)]
    in_one_fit = not fitted.warm_start and len(curve) in (0, fitted.n_iter_)  # and not by partial_fit
    share = 1 - fitted.validation_fraction if fitted.early_stopping else 1
    return {
        "solver": fitted.solver,
        "loss_curve": curve,
        "loss": float(fitted.loss_),
        "early_stopping": bool(fitted.early_stopping and curve),
        # Early stopping goes back to the weights of one of the last epochs.
        "loss_bound": float(max([fitted.loss_, *curve[-int(min(fitted.n_iter_no_change, 1e9)) - 2 :]])),
        "rows": fitted.t_ / fitted.n_iter_ / share if curve and in_one_fit else None,
        "row_tolerance": 1 / share if fitted.early_stopping else 0,
        "in_one_fit": in_one_fit,
    }


def require_own_rows(model: MLP, X: Any, y: Any) -> None:
    """A network keeps none of its rows. It does tell how many there were, and about what loss they had."""
    record, (matrix, weights) = origin_of(model).record, checked_rows(model, X, y)
    network, targets = model.network_, model.target_matrix(y, len(matrix))
    if record["rows"] is not None and abs(record["rows"] - len(matrix)) > record["row_tolerance"] + 1e-6:
        raise other_rows(model)
    terms = loss_terms(network.loss, network.activations[-1], model.output_sums(matrix), targets.T)
    losses = terms.sum(axis=0)
    loss = np.average(losses, weights=weights)
    if isinstance(model, MLPRegressor):  # scikit-learn averages over the outputs
        least = loss = loss / len(terms)
        guessing = targets.var(axis=0).mean() / 2
    else:
        least = np.average(np.minimum(losses, CLIPPED), weights=weights)
        guessing = math.log(max(2, len(terms)))
    if record["solver"] == "lbfgs" and origin_of(model).exact_rows:  # its loss is the last weights'
        squares = sum(float((W**2).sum()) for W in model.coefs_)
        penalty = model.checked_params()["alpha"] * squares / (2 * weights.sum())
        if not 0.99 * (least + penalty) - 1e-5 <= record["loss"] <= 1.01 * (loss + penalty) + 1e-5:
            raise other_rows(model)
    # Otherwise the loss was measured while the weights still moved, so only a wide gap means other rows.
    if record["in_one_fit"] and least > 2 * record["loss_bound"] + guessing / 2:
        raise other_rows(model)
