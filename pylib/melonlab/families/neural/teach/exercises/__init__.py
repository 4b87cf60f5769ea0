"""The networks' programming exercises: forward, the loss, backward, and two optimisers."""

from functools import partial

from .....neural.optimisers import ADAM, MOMENTUM
from .....teach.exercises.exercise import Exercise, Function
from .....teach.exercises.pictures import Drawing
from . import book, cases, curves, slips, working

LAYER = (
    r"\mathbf{z}^{(l)} = \mathbf{W}^{(l)} \mathbf{a}^{(l-1)} + \mathbf{b}^{(l)},\quad "
    r"\mathbf{a}^{(l)} = \sigma(\mathbf{z}^{(l)})"
)
SLOPE = r"\odot \mathbf{a}^{(#)} \odot (1 - \mathbf{a}^{(#)})"


def _curve(draw: Function, caption: str) -> Drawing:
    return Drawing(draw, caption, lambda data: bool(data.codes.any()), "iris")


EXERCISES = (
    Exercise(
        book=book.forward,
        formulas=(LAYER, r"\sigma(z) = \frac{1}{1 + e^{-z}}"),
        returns=("output",),
        working=working.forward,
        picked=[(x, *layers) for x, _, *layers in cases.NETWORKS],
        drawn=lambda random: cases.without_targets(cases.some_network(random)),
        from_data=lambda data: map(cases.without_targets, cases.networks_for(data)),
        slips=slips.FORWARD,
        drawing=_curve(curves.measured_by, "measured"),
    ),
    Exercise(
        book=book.softmax_cross_entropy,
        formulas=(r"p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}", r"\ell = -\ln p_{\text{label}}"),
        returns=("loss", "p"),
        working=working.softmax_cross_entropy,
        picked=cases.SUMS,
        drawn=cases.some_sums,
        from_data=cases.sums_for,
        slips=slips.SOFTMAX,
        tolerance=1e-4,  # lets through a small number added inside the logarithm
        drawing=_curve(curves.with_softmax, "trained"),
    ),
    Exercise(
        book=book.backprop,
        formulas=(
            r"\boldsymbol{\delta}^{(L)} = (\mathbf{a}^{(L)} - \mathbf{y}) " + SLOPE.replace("#", "L"),
            r"\boldsymbol{\delta}^{(l)} = ({\mathbf{W}^{(l+1)}}^{\top} \boldsymbol{\delta}^{(l+1)}) "
            + SLOPE.replace("#", "l"),
            r"\frac{\partial \ell}{\partial \mathbf{W}^{(l)}} = \boldsymbol{\delta}^{(l)} "
            r"{\mathbf{a}^{(l-1)}}^{\top},\quad "
            r"\frac{\partial \ell}{\partial \mathbf{b}^{(l)}} = \boldsymbol{\delta}^{(l)}",
        ),
        returns=("grad_weights", "grad_biases"),
        working=working.backprop,
        picked=cases.NETWORKS,
        drawn=cases.some_network,
        from_data=cases.networks_for,
        slips=slips.BACKPROP,
        drawing=_curve(curves.with_gradients, "trained"),
    ),
    Exercise(
        book=book.momentum,
        formulas=(MOMENTUM.tex,),
        returns=("theta", "v"),
        working=working.momentum,
        picked=cases.MOMENTUM,
        drawn=cases.some_momentum,
        from_data=partial(curves.updates_for, book.momentum, curves.momentum_case),
        slips=slips.MOMENTUM,
        drawing=_curve(partial(curves.with_optimiser, curves.momentum_case), "trained"),
    ),
    Exercise(
        book=book.adam,
        formulas=(
            r"m \leftarrow \beta_1 m + (1 - \beta_1) g,\quad v \leftarrow \beta_2 v + (1 - \beta_2) g^2",
            r"\hat{m} = \frac{m}{1 - \beta_1^t},\quad \hat{v} = \frac{v}{1 - \beta_2^t}",
            ADAM.tex,
        ),
        returns=("theta", "m", "v"),
        working=working.adam,
        picked=cases.ADAM,
        drawn=cases.some_adam,
        from_data=partial(curves.updates_for, book.adam, curves.adam_case),
        slips=slips.ADAM,
        drawing=_curve(partial(curves.with_optimiser, curves.adam_case), "trained"),
    ),
)
