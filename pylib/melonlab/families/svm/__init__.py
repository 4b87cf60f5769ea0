"""Support vector machines in the lab."""

from ...family import Family, Model, OwnPart, Welcome, Worksheet

_WORKSHEET = Worksheet(".teach.worksheet:draw_svm", 4, ".teach.worksheet:PlaneSketch")

FAMILY = Family(
    name="svm",
    package=__name__,
    place=3,
    models=(
        Model("svm", "melonlab:SVC", "melonlab:SVR", _WORKSHEET, former_defaults={2: {"joint_steps": False}}),
    ),
    run=".run:SvmRun",
    replay=".worked:replay",
    welcome=Welcome(
        opening={"model": "svm", "data": "linear", "size": "12", "data_seed": "30"},
        homework={"model": "svm", "data": "lihang-7.1"},
        opening_blocks=(0, 2, 3, 4),
        step_blocks=("idea", "pulls"),
        knobs=("kernel", "C"),
    ),
    calls=".calls",
    own_parts=(OwnPart("kernel", "kernel", ".teach.own_parts:KERNEL"),),
    practice=".teach.practice:practice",
    exercises=".teach.exercises:EXERCISES",
    quantities=".teach.quantities:SvmQuantities",
    widgets=("update-box",),
    sklearn_kinds=("SVC", "SVR"),
    true_shape=True,  # so that the margin is at right angles to w
    target_powers={"C": 1, "epsilon": 1, "tol": 1},
)
