"""What a change does to the choices that hang on a network's shape: settings, and weights that were typed."""

from typing import Any, cast

from ....errors import MelonError
from ....lab.ids import id_of
from ....lab.scenes import Resolved
from ....neural.base import MLP
from ....neural.network import Weight
from ....neural.starting import read_weights
from ....params import Settings
from ..worked.facts import Setup, setup_of

BIAS = "bias"


def adapted(before: Resolved, after: Resolved) -> Settings:
    """What the user has just changed is left as she gave it, so that a mistake in it is still reported."""
    old, new = before.sheet.of("model"), after.sheet.of("model")
    untouched = {name for name, value in new.items() if value == old.get(name)}
    mended: Settings = {}
    names, layers = new["activation"], len(new["hidden_layer_sizes"])
    if "activation" in untouched and isinstance(names, list) and names and len(names) != layers:
        mended["activation"] = _one_for_each(names, layers)
    if (new["output_activation"], new.get("loss")) == ("softmax", "squared_error"):
        if "output_activation" in untouched:
            mended["output_activation"] = "auto"
        elif "loss" in untouched:
            mended["loss"] = "cross_entropy"
    weights = new["initial_weights"]
    if (
        "initial_weights" in untouched
        and weights
        and _outgrown(weights, _setup(before), _setup(after, **mended))
    ):
        mended["initial_weights"] = None
    return mended


def _one_for_each(names: list[str], layers: int) -> list[str] | str:
    """A new layer takes after the last."""
    fitted = (names + names[-1:] * layers)[:layers]
    return fitted if len(set(fitted)) > 1 else names[0]


def _outgrown(weights: Any, before: Setup | None, after: Setup | None) -> bool:
    """Whether starting weights are of the wrong shape now, or were meant for other inputs."""
    if after is None:
        return False
    try:
        read_weights(after.network, weights)
    except MelonError:
        return True
    return before is not None and _sources(before, 1) != _sources(after, 1)


def with_ends(scene: Resolved) -> list[dict[str, Any]]:
    """A weight's numbers mean another weight in another network, so the names of its two ends go with it."""
    made = scene.scene["interventions"]
    setup = _setup(scene) if any("weight" in one for one in made) else None

    def ends(one: dict[str, Any]) -> dict[str, str]:
        match one.get("weight"):
            case [int(layer), int(unit), int(source)] if setup and setup.network.has(
                Weight(layer, unit, source)
            ):
                return {"from": _sources(setup, layer)[source], "to": _units(setup, layer)[unit]}
        return {}

    return [ends(one) | one for one in made]


def followed(scene: Resolved, made: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each typed weight, numbered as in this scene's network. One that has lost an end is dropped."""
    setup = _setup(scene) if any("weight" in one for one in made) else None
    if setup is None:  # the fit will say what is wrong, and the weights may fit again once that is mended
        return made
    return [moved for one in made if (moved := _moved(one, setup) if "weight" in one else one)]


def _moved(one: dict[str, Any], setup: Setup) -> dict[str, Any] | None:
    layer, unit, source = one["weight"]
    if not 0 < layer < len(setup.network.sizes):
        return None
    try:
        unit = _units(setup, layer).index(one["to"]) if "to" in one else unit
        source = _sources(setup, layer).index(one["from"]) if "from" in one else source
    except ValueError:
        return None
    moved = {"step": one["step"], "weight": [layer, unit, source], "value": one["value"]}
    return moved if setup.network.has(Weight(layer, unit, source)) else None


def _sources(setup: Setup, layer: int) -> list[str]:
    return [*_units(setup, layer - 1), BIAS]


def _units(setup: Setup, layer: int) -> list[str]:
    """An input is known by its columns, an output by its class or target, and any other by its place.

    The names are digested, since a shared scene must not tell of a column that was left out.
    """
    sizes = setup.network.sizes
    if layer == 0:
        return [id_of(kind, *(setup.features[j] for j in features)) for kind, features in setup.inputs]
    if layer == len(sizes) - 1:
        return [id_of("output", name) for name in setup.outputs]
    return [f"unit {unit}" for unit in range(sizes[layer])]


def _setup(scene: Resolved, **changes: Any) -> Setup | None:
    """None if the scene's network cannot be built."""
    model = cast(MLP, scene.outline()).set_params(initial_weights=None, early_stopping=False, **changes)
    try:
        return setup_of(model, model.start(**scene.experiment.fit_arguments), scene.experiment.targets)
    except MelonError:
        return None
