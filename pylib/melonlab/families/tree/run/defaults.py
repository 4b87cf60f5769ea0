"""The settings that a tree starts from in the lab, and how they follow one another."""

import numpy as np

from ....arrays import Ints
from ....data.limits import HOMEWORK_ROWS
from ....evaluate.experiment import Experiment
from ....lab.scenes import Resolved
from ....params import Settings
from ....tree.parameters import pruning_in_force


def against_fragments(experiment: Experiment, rows: Ints) -> Settings:
    """By the books' rules, the fragments of a real table's rows would be split without end."""
    gaps = any(np.isnan(column.values).any() for column in experiment.raw(rows).columns)
    return {"min_weight_split": 2.0} if gaps and len(experiment.table) > HOMEWORK_ROWS else {}


def automatic_pruning(settings: Settings) -> str:
    return pruning_in_force(settings | {"pruning": "auto"})


def for_project(settings: Settings) -> Settings:
    """J48 and a given ``ccp_alpha`` bring their own pruning.

    One mistyped target would make nearly all the error, and be best met by pruning down to the root.
    """
    pruning = "cross_validation" if automatic_pruning(settings) == "none" else "auto"
    return {"pruning": pruning, "ccp_margin": 0.5, "clip_targets": True}


def adapted(before: Resolved, after: Resolved) -> Settings:
    """Pruning that was left alone follows J48. Going back to "auto" takes ``ccp_alpha`` back too."""
    old, new = before.sheet.of("model"), after.sheet.of("model")
    was_usual, usual = (scene.sheet.params()["pruning"].default for scene in (before, after))
    if old["pruning"] == new["pruning"] == was_usual != usual:
        return {"pruning": usual}
    to_default = new["pruning"] == "auto" != old["pruning"]
    untouched = new.get("ccp_alpha") and new["ccp_alpha"] == old["ccp_alpha"]
    return {"ccp_alpha": 0.0} if to_default and untouched else {}
