"""Links and scene files of every format so far must open with the results that they had."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

import melonlab as ml
from melonlab.export.model_file import dumps, loads
from melonlab.family import VERSION
from melonlab.lab.links import read_fields
from melonlab.lab.session import Session
from melonlab.registry import MODELS
from samples.make import DRAFTS, results

SAMPLES = Path(__file__).parents[2] / "samples"


def from_link(text):
    fields = dict(parse_qsl(urlsplit(text.strip()).fragment, keep_blank_values=True))
    table = {"table": fields.pop("table")} if "table" in fields else {}
    return read_fields({"typed": fields, **table})


@pytest.mark.parametrize(("suffix", "read"), [("link", from_link), ("melonlab.json", json.loads)])
@pytest.mark.parametrize("family", DRAFTS)
@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_stored_scene_gives_the_results_that_it_had(version, family, suffix, read):
    folder = SAMPLES / f"format-{version}"
    draft = read((folder / f"{family}.{suffix}").read_text(encoding="utf-8"))
    expected = json.loads((folder / f"{family}.expected.json").read_bytes())
    found = results(Session().open(draft).finish())
    assert found["summary"] == expected["summary"]
    assert found["outputs"] == pytest.approx(expected["outputs"], rel=1e-6, abs=1e-8)


def test_a_version_1_scene_keeps_its_ties_and_the_categories_typed_into_it():
    edits = [{"row": 0, "cells": {"species": "adelie"}}, {"row": 1, "cells": {"species": "Gentoo"}}]
    old, new = (Session().open({"version": v, "data": "penguins", "edits": edits}) for v in (1, 2))
    assert [len(session.experiment.classes) for session in (old, new)] == [4, 3]
    assert [session.scene["settings"]["value_order"] for session in (old, new)] == ["appearance", "sorted"]
    assert Session().open(old.scene).experiment.classes == old.experiment.classes


@pytest.mark.parametrize(("version", "expected"), [(1, (3, 7)), (2, (4, 7))])
def test_scenes_and_model_files_keep_the_defaults_of_their_version(monkeypatch, version, expected):
    former = MODELS["cart"].former_defaults
    monkeypatch.setitem(former, 1, {"max_depth": 3})
    monkeypatch.setitem(former, 2, {"max_depth": 4, "min_samples_split": 7, "class_order": None})
    settings = Session().open({"version": version, "data": "sine"}).scene["settings"]
    assert (settings["max_depth"], settings["min_samples_split"]) == expected
    assert Session().open({"data": "sine"}).scene["settings"]["min_samples_split"] != 7

    stored = json.loads(dumps(ml.CARTRegressor().fit([[0], [1]], [0, 1]))) | {"version": version}
    del stored["params"]["max_depth"], stored["params"]["min_samples_split"]
    model = loads(json.dumps(stored))
    assert (model.max_depth, model.min_samples_split) == expected


@pytest.mark.parametrize("data", ["moons", "sine"])
def test_scenes_from_before_joint_steps_keep_to_pairs(data):
    scenes = (Session().open({"version": v, "model": "svm", "data": data}).scene for v in (1, 2, 3))
    assert [scene["settings"]["joint_steps"] for scene in scenes] == [False, False, True]


def test_a_books_setting_counts_before_a_former_default(monkeypatch):
    monkeypatch.setitem(MODELS["svm"].former_defaults, 1, {"kernel": "poly"})
    scenes = (Session().open({"version": 1, "model": "svm", "data": d}).scene for d in ("lihang-7.1", "xor"))
    assert [scene["settings"]["kernel"] for scene in scenes] == ["linear", "poly"]
