"""What becomes of a network's settings and typed weights when something else changes."""

import pytest

from melonlab.lab.changes import changed
from melonlab.lab.scenes import resolve
from melonlab.lab.session import Session
from unit.lab.networks import opened

RATE, EDIT = {"step": 52, "rate": 0.2}, {"step": 0, "weight": [1, 0, 1], "value": 2}
MIXED = {"activation": ["relu", "tanh"]}
ONE_OUTPUT = {"hidden_layer_sizes": [], "initial_weights": [{"W": [[1, 2]], "b": [0]}]}
ONE_INPUT = ONE_OUTPUT | {"initial_weights": [{"W": [[1]], "b": [0]}]}


def turned(data, start, *changes, made=()):
    """The scene after the changes, which are to settings unless they name other data; and what was lost."""
    resolved, lost = resolve({"model": "mlp", "data": data, "settings": start, "interventions": [*made]}), []
    for change in changes:
        resolved, more = changed(resolved, change if {"data", "family"} & {*change} else {"settings": change})
        lost += [notice["values"].get("setting", notice["key"]) for notice in more]
    return resolved, lost


WIDER, TOO_DEEP = {"hidden_layer_sizes": [7, 6]}, {"hidden_layer_sizes": [2] * 13}


@pytest.mark.parametrize(
    ("data", "weight", "changes", "expected"),
    [
        ("moons", [2, 5, 0], [{"solver": "sgd"}], [2, 5, 0]),
        ("moons", [2, 5, 0], [{"hidden_layer_sizes": [6, 5]}], None),
        ("moons", [2, 0, 6], [WIDER], [2, 0, 7]),
        ("moons", [2, 0, 6], [{"hidden_layer_sizes": [3, 6]}], [2, 0, 3]),
        ("moons", [2, 0, 5], [{"hidden_layer_sizes": [5, 6]}], None),
        ("moons", [2, 0, 6], [TOO_DEEP, WIDER], [2, 0, 7]),
        ("moons", [2, 0, 6], [{"data": "xor"}, WIDER, {"data": "moons"}], [2, 0, 7]),
        ("moons", [2, 0, 6], [{"family": "svm"}, {"family": "neural"}], [2, 0, 6]),
        ("moons", [1, 0, 2], [{"derived_inputs": ["squares"]}], [1, 0, 4]),
        ("moons", [1, 0, 1], [{"ignored": ["x1"]}], [1, 0, 0]),
        ("moons", [1, 0, 0], [{"ignored": ["x1"]}], None),
        ("moons", [3, 0, 6], [{"output_activation": "softmax"}], [3, 1, 6]),
        ("moons", [3, 0, 0], [{"hidden_layer_sizes": [6, 6, 6]}], None),
    ],
)
def test_a_typed_weight_keeps_its_two_ends_or_is_dropped_and_named(data, weight, changes, expected):
    resolved, lost = turned(
        data, {"hidden_layer_sizes": [6, 6]}, *changes, made=[EDIT | {"weight": weight}, RATE]
    )
    assert resolved.scene["interventions"] == ([EDIT | {"weight": expected}, RATE] if expected else [RATE])
    assert lost == ([] if expected else ["lost.interventions.neural"])


def test_a_weight_that_is_put_aside_does_not_name_its_column():
    resolved, _ = turned("penguins", {}, {"family": "svm"}, made=[EDIT])
    assert "value" in repr(resolved.scene["aside"]) and "island" not in repr(resolved.scene["aside"])


def test_a_typed_bias_is_still_a_bias_in_a_wider_network():
    resolved, _ = turned("moons", {}, WIDER, made=[EDIT | {"weight": [2, 0, 6]}])
    model = Session().open(resolved.scene | {"step": 0}).finish().model
    assert model.intercepts_[1][0] == 2 and 2 not in model.coefs_[1]


@pytest.mark.parametrize(
    ("data", "start", "change", "mended"),
    [
        ("moons", MIXED, {"hidden_layer_sizes": [8, 8, 8]}, {"activation": ["relu", "tanh", "tanh"]}),
        ("moons", MIXED, {"hidden_layer_sizes": [8]}, {"activation": "relu"}),
        ("moons", MIXED, {"hidden_layer_sizes": []}, {"activation": "relu"}),
        ("moons", MIXED, {"hidden_layer_sizes": [3, 4]}, {}),
        ("mazur", {}, {"hidden_layer_sizes": [3]}, {"initial_weights": None}),
        ("mazur", {}, {"derived_inputs": ["squares"]}, {"initial_weights": None}),
        ("mazur", {}, {"solver": "adam", "activation": "tanh"}, {}),
        ("moons", ONE_OUTPUT, {"output_activation": "softmax"}, {"initial_weights": None}),
        ("moons", ONE_OUTPUT, {"output_activation": "sigmoid"}, {}),
        ("moons", ONE_OUTPUT, {"ignored": ["x1"]}, {"initial_weights": None}),
        ("moons", ONE_OUTPUT, {"test_share": 0.5}, {}),
        ("mazur", {}, {"more_targets": []}, {"initial_weights": None}),
        ("moons", ONE_INPUT | {"ignored": ["x1"]}, {"ignored": ["x2"]}, {"initial_weights": None}),
        ("iris", {"output_activation": "softmax"}, {"loss": "squared_error"}, {"output_activation": "auto"}),
        ("iris", {"loss": "squared_error"}, {"output_activation": "softmax"}, {"loss": "cross_entropy"}),
    ],
)
def test_a_change_mends_the_settings_that_depend_on_it(data, start, change, mended):
    resolved, lost = turned(data, start, change)
    assert resolved.scene["settings"] == opened(data, step=0, **start).scene["settings"] | change | mended
    assert lost == [*mended]
    Session().open(resolved.scene | {"step": 0}).finish()


@pytest.mark.parametrize(
    "changes",
    [
        [{"family": "svm"}, {"ignored": ["x1"]}, {"family": "neural"}],
        [{"data": "xor"}, WIDER, {"data": "moons"}],
    ],
)
def test_starting_weights_that_were_outgrown_while_aside_are_cleared(changes):
    resolved, lost = turned("moons", ONE_OUTPUT, *changes)
    assert (resolved.scene["settings"]["initial_weights"], lost) == (None, ["initial_weights"])


def test_starting_weights_are_cleared_when_a_new_class_needs_more_outputs():
    edits = [{"row": row, "cells": {"class": "C"}} for row in range(20)]
    resolved, lost = changed(turned("moons", ONE_OUTPUT)[0], {"edits": edits})
    assert resolved.scene["settings"]["initial_weights"] is None and len(lost) == 1


@pytest.mark.parametrize("turn", [{}, {"data": "xor"}])
def test_a_mistake_in_what_was_just_typed_is_not_mended(turn):
    typed = {"activation": ["relu"] * 5, "initial_weights": [{"W": [], "b": []}]}
    for name, value in typed.items():
        resolved, lost = changed(turned("moons", {})[0], turn | {"settings": {name: value}})
        assert (resolved.scene["settings"][name], lost) == (value, [])
