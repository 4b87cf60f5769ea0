"""A family is one folder: one that is registered from outside does all that the built-in ones do."""

import ast
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import NearestCentroid

import melonlab as ml
from melonlab import cli, registry, words
from melonlab.lab import bridge, links
from melonlab.lab.calls import compare, practice, scene, share
from melonlab.lab.exports import exported
from melonlab.lab.quantities import vocabulary
from melonlab.lab.session import Session
from melonlab.teach import worksheets
from web.tools.typescript import messages

LIBRARY = Path(ml.__file__).parent
DRAFT = {"model": "nearest", "data": "iris", "settings": {"scale": "none"}}


@pytest.fixture
def family(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.setattr(words, "_family_folders", set(words._family_folders))
    family = import_module("outside_family").FAMILY
    registry.register(family)
    yield family
    del registry.FAMILIES["centres"], registry.MODELS["nearest"]
    words.catalogue.cache_clear()


def finished(draft):
    return Session().open(draft).finish()


def rivals_score(experiment):
    rival = NearestCentroid().fit(experiment.inputs(experiment.train), experiment.y(experiment.train))
    return rival.score(experiment.inputs(experiment.test), experiment.y(experiment.test))


def test_it_opens_in_the_lab(family):
    session = Session()
    setup = scene.open(session, DRAFT)
    assert (setup["family"], setup["models"]["nearest"]) == ("centres", "centres")
    assert "centre" in [control["name"] for control in setup["controls"]]
    assert session.finish().scores()["test"] == rivals_score(session.experiment)
    assert scene.frame_at(session, 1)["picture"]["centres"].shape == (2, 4)
    assert "的中心" in repr(scene.worked(session, "zh")["step"].title)
    assert scene.change(session, {"family": "tree"})["scene"]["model"] == "cart"
    assert scene.change(session, {"family": "centres"})["scene"]["model"] == "nearest"


def test_a_task_that_it_cannot_do_is_given_to_a_model_that_can(family):
    with pytest.raises(ml.MelonError, match=r"Nearest centre only classifies\. Use CART"):
        finished({"model": "nearest", "data": "sine"})
    setup = scene.change(finished(DRAFT), {"data": "sine"})
    assert (setup["scene"]["model"], [lost["key"] for lost in setup["lost"]]) == ("cart", ["lost.model"])
    entrants = compare.line_up(finished({"data": "sine"}), None)
    assert [entrant["family"] for entrant in entrants] == ["tree", "neural", "svm"]


def test_the_page_can_call_it_and_gets_its_types(family):
    page = bridge.Bridge()

    def call(name, **args):
        return json.loads(page.handle(json.dumps({"lab": 1, "call": name, "args": args}))[0])

    call("scene.open", draft=DRAFT)
    page.sessions[1].finish()
    assert call("centres.count") == {"value": 3}
    types = messages(bridge.signatures(), bridge.extra_types())
    assert all(text in types for text in ("interface CentresPicture", '"centres.count"', '"svm" | "centres"'))


def test_it_is_explained(family):
    X, y = [[0.0], [1.0], [8.0], [5.0]], ["a", "a", "a", "b"]
    model = family.load(".model:NearestCentre")(centre="median").fit(X, y)
    assert "The centre of a starts with 1" in ml.explain(model, X, y)[0].to_markdown()
    with pytest.raises(ml.MelonError, match="does not arrive at this model"):
        ml.explain(model, X, y[::-1])


def test_it_is_saved_as_a_scene_a_link_a_model_file_and_its_own_product(family, tmp_path):
    session = finished(DRAFT | {"settings": {"centre": "median"}})
    centres, forms = session.model.centres_, share.stored(session, None, {}, {}, "whole")
    assert not np.array_equal(centres, finished(DRAFT | {"settings": {}}).model.centres_)
    for again in (finished(json.loads(json.dumps(forms["scene"]))), links.opened(forms["short_fields"])):
        assert np.array_equal(again.finish().model.centres_, centres)
    (file := tmp_path / "model.json").write_text(exported(session, "model", "en"))
    assert np.array_equal(ml.load(file).estimator.centres_, centres)
    assert json.loads(exported(session, "centres", "en")) == centres.tolist()
    with pytest.raises(ml.MelonError, match="id3, c45, cart"):
        exported(session, "rules", "en")


def test_its_exported_script_runs(family):
    session, names = finished(DRAFT), {}
    exec(exported(session, "script", "en"), names)
    assert names["scores"]["test"] == rivals_score(session.experiment)


def test_it_is_compared(family):
    session = finished(DRAFT | {"model": "cart"})
    entrant = compare.line_up(session, None)[-1]
    *_, trial = compare.trial(session, entrant["scene"])
    assert entrant["family"] == "centres"
    assert trial["result"]["test"] == rivals_score(finished(DRAFT).experiment)


def test_the_command_line_fits_it(family, capsys):
    cli.main(["fit", "iris", "--model", "nearest", "--scale", "none", "--centre", "mean", "--json"])
    assert json.loads(capsys.readouterr().out)["scores"]["test"] == rivals_score(finished(DRAFT).experiment)


def test_it_need_not_teach(family):
    assert practice.exercise(finished(DRAFT | {"step": 0}), "en")["questions"] == []
    assert "train" in vocabulary("centres")
    assert "nearest" not in worksheets.topics().words


def test_a_name_cannot_be_taken_twice(family):
    with pytest.raises(ml.MelonError, match="centres, nearest"):
        registry.register(family)


def test_every_worksheet_has_a_number_of_its_own():
    numbers = [model.worksheet.number for model in registry.MODELS.values() if model.worksheet]
    assert len(set(numbers)) == len(numbers)


@pytest.mark.parametrize("folder", ["lab", "worked", "teach", "evaluate", "export", "imported", "cli"])
def test_shared_code_names_no_family_and_no_model(folder):
    names, named = {*registry.FAMILIES, *registry.MODELS}, []
    public = LIBRARY / "export/tree.py"  # the trees' own, which users import by this name
    for path in set((LIBRARY / folder).rglob("*.py")) - {public}:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        outside = {
            node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == "markdown_it.tree"
        }
        for node in set(nodes) - docstrings - outside:
            spelt = " ".join(value for _, value in ast.iter_fields(node) if isinstance(value, str))
            named += [(path.name, word) for word in re.findall("[a-z0-9]+", spelt.lower()) if word in names]
    assert named == []


def test_showing_a_model_imports_nothing_that_the_page_downloads_later():
    program = """
import sys
from melonlab.lab.bridge import Bridge
from melonlab.lab.calls import scene
from melonlab.registry import FAMILIES

for family in FAMILIES.values():
    session = Bridge().sessions[1]
    scene.open(session, {"model": family.usual_model, "data": "xor-gate"})
    scene.worked(session.finish(), "en")
    family.load(family.calls)
print([name for name in sys.modules if {"teach", "export"} & set(name.split("."))])
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=LIBRARY.parent, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")
