"""A small table pasted over a homework example is worked by its recipe, which goes no further."""

import math

import pytest

from melonlab import MelonError, read_table
from melonlab.data.packing import pack_table
from melonlab.lab.calls import data
from melonlab.lab.calls import scene as calls
from melonlab.lab.session import Session

NETWORK, SVM = {"model": "mlp", "data": "mazur"}, {"model": "svm", "data": "lihang-7.1"}
TREE = {"model": "c45", "data": "weather"}
ONE_ROW, FOUR_POINTS = "x1 x2 y\n1 0.5 1", "x1 x2 y\n1 1 -1\n2 0 -1\n3 3 1\n5 2 1"
XOR = "x1 x2 y\n0 0 0\n0 1 1\n1 0 1\n1 1 0"
PROJECT = "a b y\n" + "\n".join(f"{row % 7} {row % 5} {row % 2}" for row in range(40))
WEIGHTS = [{"W": [[0.1, 0.2], [0.3, 0.4]], "b": [0, 0]}, {"W": [[0.5, 0.6]], "b": [0]}]


def pasted(text, **more):
    table = pack_table(read_table(f"{text}\n".encode()))
    return {"data": "table", "table": table, "homework": True, "step": 0, **more}


def after(draft, *changes):
    session = Session().open(draft)
    for change in changes:
        assert calls.change(session, change, unfitted=True)["lost"] == []
    return session


def values(session, *names):
    return [session.scene["settings"][name] for name in names]


def test_ones_own_backpropagation_comes_out_as_by_hand():
    session = after(NETWORK, pasted(ONE_ROW), {"settings": {"initial_weights": WEIGHTS}}).finish()
    h1, h2 = (1 / (1 + math.exp(-z)) for z in (0.1 + 0.2 * 0.5, 0.3 + 0.4 * 0.5))
    out = 1 / (1 + math.exp(-(0.5 * h1 + 0.6 * h2)))
    delta = (out - 1) * out * (1 - out)
    first, second = session.model.coefs_
    assert second[:, 0] == pytest.approx([0.5 - 0.5 * delta * h1, 0.6 - 0.5 * delta * h2])
    assert first[1, 0] == pytest.approx(0.2 - 0.5 * delta * 0.5 * h1 * (1 - h1) * 0.5)


def test_the_examples_own_headers_keep_both_outputs_and_its_weights():
    session = after(NETWORK, pasted("i1 i2 o1 o2\n0.1 0.2 0.05 0.95"))
    assert (session.experiment.features, session.experiment.targets) == (["i1", "i2"], ["o1", "o2"])
    assert values(session, "initial_weights") == values(after(NETWORK), "initial_weights")


def test_the_recipe_suits_the_target_and_outlasts_a_change_of_task():
    assert values(after(NETWORK, pasted("x y\n1 3")), "output_activation") == ["linear"]
    session = after(NETWORK, {"settings": {"learning_rate_init": 0.1}}, pasted(XOR)).finish()
    assert values(session, "task", "loss") == ["classification", "squared_error"]
    assert session.run.timeline(0)["usual"] == "phase"
    calls.change(session, {"settings": {"task": "regression"}})
    assert values(session, "solver", "standardize_targets", "learning_rate_init") == ["sgd", False, 0.1]


def test_a_margin_is_hard_only_if_there_is_one():
    assert values(after(SVM, pasted(FOUR_POINTS)), "kernel", "C") == ["linear", "inf"]
    assert values(after(SVM, pasted(XOR)).finish(), "kernel", "C") == ["linear", 1]


@pytest.mark.parametrize("example", [NETWORK, SVM, TREE])
@pytest.mark.parametrize("by_columns", [False, True])
def test_a_project_has_nothing_of_the_recipe(example, by_columns):
    session = after(example)
    experiment = session.experiment
    columns = [
        {"name": name, "source": name, "nominal": False, "target": name in experiment.targets}
        for name in experiment.table.names
    ]
    rows = list(range(len(experiment.table)))
    own = data.with_columns(session, rows, columns) if by_columns else pasted(FOUR_POINTS)
    project = pasted(PROJECT)
    fresh = after({"model": example["model"], "table": project["table"]})
    assert after(example, own, project).scene["settings"] == fresh.scene["settings"]


def test_a_corrected_table_replaces_the_other_and_keeps_the_weights():
    made = [{"step": 0, "weight": [1, 0, 0], "value": 2}]
    session = after(
        NETWORK, pasted(ONE_ROW), {"settings": {"initial_weights": WEIGHTS}, "interventions": made}
    )
    calls.change(session, pasted("x1 x2 y\n1 0.6 1", forget=session.resolved.ids["source"]))
    assert (values(session, "initial_weights"), session.scene["interventions"]) == ([WEIGHTS], made)
    assert "aside" not in session.scene or not session.scene["aside"].get("elsewhere")


def test_another_family_has_its_recipe_only_while_homework_is_checked():
    own = pasted(FOUR_POINTS)
    assert values(after(TREE, own, {"family": "svm", "homework": True}), "kernel") == ["linear"]
    assert values(after(TREE, own, {"family": "svm"}), "kernel") == ["rbf"]


def test_a_lone_class_is_pointed_out():
    session = after({"model": "mlp"}, pasted(ONE_ROW, homework=False)).finish()
    assert [notice["values"]["suggested"] for notice in session.run.notices(0)] == ["regression"]


def test_a_target_can_be_removed_and_several_must_be_numbers():
    def column(name, target=False):
        return {"name": name, "source": None if name == "new" else name, "nominal": True, "target": target}

    session, inputs = after(NETWORK), [column("i1"), column("i2")]
    with pytest.raises(MelonError, match="all hold numbers"):
        data.with_columns(session, [0], [*inputs, column("o1", True), column("new", True)])
    calls.change(session, data.with_columns(session, [0], [*inputs, column("o2", True)]))
    assert session.finish().run.setup.network.sizes == (2, 2, 1)
    assert values(session, "target", "output_activation") == ["o2", "sigmoid"]


def test_activation_is_not_offered_without_a_hidden_layer():
    def place(sizes):
        setup = calls.change(after(NETWORK), {"settings": {"hidden_layer_sizes": sizes}})
        return next(control["place"] for control in setup["controls"] if control["name"] == "activation")

    assert (place([]), place([2])) == ("hidden", "main")
