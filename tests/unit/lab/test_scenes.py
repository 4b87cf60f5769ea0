import json
import math

import pytest

from melonlab import MelonError, read_table
from melonlab.data.builtin import DATASETS
from melonlab.lab.scenes import resolve
from melonlab.lab.switching import switched


@pytest.mark.parametrize("model", ["cart", "mlp", "svm"])
@pytest.mark.parametrize("data", DATASETS)
def test_a_resolved_scene_is_plain_json_and_resolves_to_itself(model, data):
    scene = resolve({"model": model, "data": data}).scene
    assert resolve(json.loads(json.dumps(scene, allow_nan=False))).scene == scene


def test_a_scene_spells_out_every_parameter_of_its_estimator():
    resolved = resolve({"model": "svm", "typed": {"C": "inf"}})
    stored = {name for name, param in resolved.estimator().declared().items() if param.place != "library"}
    assert stored <= resolved.scene["settings"].keys()
    assert (resolved.scene["settings"]["C"], resolved.estimator().C) == ("inf", math.inf)


@pytest.mark.parametrize(
    ("draft", "code"),
    [
        ([], "not_a_scene"),
        ({"version": 2, "anything": 1}, "scene_version"),
        ({"settings": []}, "scene_part"),
        ({"script": "x"}, "scene_part"),
        ({"interventions": [3]}, "scene_part"),
        ({"data": "table"}, "scene_part"),
        ({"model": "forest"}, "param_word"),
        ({"data": ["moons"]}, "param_word"),
        ({"format": "melonlab-model", "model": "cart"}, "model_not_scene"),
        ({"step": -2}, "param_int"),
        ({"typed": {"max_depth": "deep"}}, "param_int"),
        ({"settings": {"C": 1}}, "unknown_setting"),
        ({"settings": {"target": "z"}}, "no_column"),
        ({"model": "id3", "data": "sine"}, "only_classifies"),
    ],
)
def test_a_bad_scene_is_refused(draft, code):
    with pytest.raises(MelonError) as caught:
        resolve(draft)
    assert caught.value.code == code


def after(draft, what, value):
    return switched(resolve(draft), what, value, None)


def test_a_changed_setting_follows_the_user_to_other_data_and_a_sibling_model():
    draft = {"settings": {"max_depth": 7, "noise": 0.9, "test_share": 0.5}}
    on_circles = after(draft, "data", "circles")["settings"]
    assert (on_circles["max_depth"], on_circles["noise"], on_circles["test_share"]) == (7, 0.9, 0.25)
    with_id3 = after(draft, "model", "id3")["settings"]
    assert (with_id3["max_depth"], with_id3["noise"], with_id3["test_share"]) == (7, 0.9, 0.5)


def test_a_books_settings_come_with_its_table_and_leave_with_it():
    book = after({"model": "svm", "settings": {"C": 5}}, "data", "lihang-7.1")
    assert (book["settings"]["C"], book["settings"]["kernel"]) == ("inf", "linear")
    assert after(book, "data", "moons") == resolve({"model": "svm"}).scene


def test_every_model_is_judged_on_the_same_test_rows_and_keeps_the_drawn_points():
    edits = [{"row": 200, "cells": {"x1": 0, "x2": 0, "class": "A"}}]
    tree = resolve({"edits": edits, "settings": {"seed": 4}})
    network = resolve(switched(tree, "model", "mlp", None))
    assert network.scene["edits"] == edits
    assert network.experiment.test.tolist() == tree.experiment.test.tolist()


def test_a_numeric_target_turns_a_classifying_tree_into_a_regression_tree():
    column = resolve({"data": "iris"}).experiment.features[0]
    scene = after({"model": "id3", "data": "iris"}, "target", column)
    assert (scene["model"], scene["settings"]["task"]) == ("cart", "regression")


def test_correcting_a_cell_of_ones_own_table_keeps_the_task_and_the_split():
    def table(first, header="x,y"):
        rows = "".join(f"{row * row},{row % 3}\n" for row in range(40))
        return read_table(f"{header}\n{first},1\n{rows}".encode())

    mine = {"task": "regression", "test_share": 0.5, "seed": 7}
    old = resolve({"settings": mine}, table(1))
    assert switched(old, "data", "table", table(2))["settings"].items() >= mine.items()
    assert not switched(old, "data", "table", table(2, "z,y"))["settings"].items() & mine.items()
