"""Decision trees in the lab."""

from ...family import Family, Model, OwnPart, Welcome, Worksheet

# Version 1 pruned only when asked, and grew every table by the books' rules.
_UNPRUNED = {"pruning": "auto", "ccp_margin": 0.0, "growth": "textbook"}


def _worksheet(model: str, number: int) -> Worksheet:
    sketch, from_table = ".teach.sheet_parts:TreeSketch", ".teach.own_worksheet:draw_from_table"
    return Worksheet(".teach.worksheet:draw_tree", number, sketch, given=(model,), from_table=from_table)


FAMILY = Family(
    name="tree",
    package=__name__,
    place=1,
    models=(
        Model(
            "id3", "melonlab:ID3Classifier", worksheet=_worksheet("id3", 0), former_defaults={1: _UNPRUNED}
        ),
        Model(
            "c45", "melonlab:C45Classifier", worksheet=_worksheet("c45", 1), former_defaults={1: _UNPRUNED}
        ),
        Model(
            "cart",
            "melonlab:CARTClassifier",
            "melonlab:CARTRegressor",
            worksheet=_worksheet("cart", 2),
            # Its ties went by the rows' order, and it learnt every target as it stood.
            former_defaults={1: _UNPRUNED | {"value_order": "appearance", "clip_targets": False}},
        ),
    ),
    run=".run:TreeRun",
    replay=".worked:replay",
    welcome=Welcome(
        # The seed is one whose thresholds are short.
        opening={"model": "cart", "data": "circles", "size": "30", "noise": "0.15", "data_seed": "14332"},
        homework={"model": "id3", "data": "weather"},
        opening_blocks=(2, 3, 4),
        knobs=("max_depth",),
        beside="tree",
    ),
    calls=".calls",
    own_parts=(OwnPart("impurity", "criterion", ".teach.own_parts:IMPURITY"),),
    worksheets={
        "regression": Worksheet(".teach.regression_worksheet:draw_regression", 5),
        "pruning": Worksheet(".teach.pruning_worksheet:draw_pruning", 6),
    },
    practice=".teach.practice:practice",
    exercises=".teach.exercises:EXERCISES",
    quantities=".teach.quantities:TreeQuantities",
    widgets=("class-mix",),
    products=("rules", "dot", "python"),
    export="melonlab.export.tree:exported",
    sklearn_kinds=(
        "DecisionTreeClassifier",
        "DecisionTreeRegressor",
        "ExtraTreeClassifier",
        "ExtraTreeRegressor",
    ),
    first_step=-1,  # the root, before its first split
    target_powers={"min_gain": 2, "alpha": 2, "ccp_alpha": 2},  # the impurity is a squared error
)
