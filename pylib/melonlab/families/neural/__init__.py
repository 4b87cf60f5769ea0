"""Neural networks in the lab."""

from ...family import Family, Model, OwnPart, Welcome, Worksheet

_WORKSHEET = Worksheet(".teach.worksheet:draw_network", 3, ".teach.worksheet:NetworkSketch", digits=4)
_FORMER = {1: {"clip_targets": False}}  # run/defaults.py has those that depended on the data

FAMILY = Family(
    name="neural",
    package=__name__,
    place=2,
    models=(Model("mlp", "melonlab:MLPClassifier", "melonlab:MLPRegressor", _WORKSHEET, _FORMER),),
    run=".run:NetworkRun",
    replay=".worked:replay",
    welcome=Welcome(
        opening={
            "model": "mlp",
            "data": "circles",
            "size": "80",
            "test_share": "0",
            "validation_share": "0",
            "noise": "0.2",
            "hidden_layer_sizes": "4",
            "solver": "sgd",  # whose update is one line of working
            "learning_rate_init": "0.2",
        },
        homework={"model": "mlp", "data": "mazur"},
        opening_blocks=(0, -2),
        knobs=("activation",),
        beside="network",
        below="curves",
    ),
    calls=".calls",
    own_parts=(
        OwnPart("activation", "activation", ".teach.own_parts:ACTIVATION"),
        OwnPart("optimiser", "solver", ".teach.own_parts:OPTIMISER"),
    ),
    practice=".teach.practice:practice",
    exercises=".teach.exercises:EXERCISES",
    quantities=".teach.quantities:NetworkQuantities",
    sklearn_kinds=("MLPClassifier", "MLPRegressor"),
    printed_step=0,  # the starting weights, from which the solution works
    several_targets=True,
)
