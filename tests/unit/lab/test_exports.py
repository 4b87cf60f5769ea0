"""Whatever is exported as code is run here, and must do what the lab did."""

import csv
import io
import json
import re

import numpy as np
import pytest
from markdown_it import MarkdownIt

import melonlab as ml
from melonlab.data.packing import expand, pack_table
from melonlab.export.model_file import loads
from melonlab.lab.calls import export, predict
from melonlab.lab.exports import exported, products
from melonlab.lab.session import Session
from melonlab.notebook.showing import Showing
from melonlab.words import LANGUAGES
from nasty import NAMES, nasty_table

EDITS = [
    {"row": 0, "cells": {"x1": 2.5}},
    {"row": 3, "cells": {}, "erased": True},
    {"row": 200, "cells": {"x1": 0, "x2": 0.1, "class": "new"}},
]
QUICK = {"max_iter": 5}
SCENES = {
    "cart": {"data": "moons", "settings": {"size": 90, "data_seed": 2, "max_depth": 3, "seed": 5}},
    "book": {"data": "watermelon-2.0-split", "settings": {"pruning": "reduced_error"}},
    "gaps": {"data": "penguins", "model": "c45", "settings": {"ignored": ["island"], "sample": 100}},
    "regression": {"data": "diabetes", "model": "svm", "settings": {"C": 50, "scale": "minmax"}},
    "hard margin": {"data": "lihang-7.1"},
    "svm": {"data": "moons", "model": "svm", "edits": EDITS},
    "network": {"data": "penguins", "model": "mlp", "settings": QUICK},
    "early stopping": {"data": "moons", "model": "mlp", "settings": {"early_stopping": True, "tol": 0.1}},
    "two targets": {"data": "mazur"},
    "chosen split": {"data": "weather", "interventions": [{"path": [], "feature": "humidity"}]},
    "changed pair": {"data": "lihang-ex7.2", "interventions": [{"step": 1, "rows": [1, 4]}]},
    "changed rate and weight": {
        "data": "moons",
        "model": "mlp",
        "settings": QUICK,
        "interventions": [{"step": 0, "weight": [1, 0, 1], "value": 1}, {"step": 25, "rate": 0.1}],
    },
    "tree at a step": {"data": "watermelon-3.0", "step": 2},
    "svm at a step": {"data": "moons", "model": "svm", "edits": EDITS, "step": 7},
    "network at a step": {"data": "sine", "model": "mlp", "step": 31},
}


def run(source):
    namespace = {}
    exec(compile(source, "exported", "exec"), namespace)
    return namespace


def assert_reproduced(session, namespace):
    """The same scores, and the very same outputs for every row."""
    scores = {part: score for part, score in session.scores().items() if score is not None}
    assert {part: namespace["scores"][part] for part in scores} == pytest.approx(scores, abs=1e-12)
    rows = session.experiment.raw(session.experiment.train)
    shown = loads(exported(session, "model", "en"))
    method = next(name for name in ("predict_proba", "decision_function", "predict") if hasattr(shown, name))
    np.testing.assert_array_equal(getattr(namespace["model"], method)(rows), getattr(shown, method)(rows))


@pytest.mark.parametrize("name", SCENES)
def test_the_script_reproduces_the_experiment(name):
    session = Session().open(SCENES[name]).finish()
    script = exported(session, "script", "en")
    assert ("Session" in script) == (name.endswith("at a step") or name.startswith("changed"))
    assert_reproduced(session, run(script))


@pytest.mark.parametrize("name", SCENES)
def test_the_notebook_does_too_and_ends_by_showing_the_model(name, monkeypatch):
    shown = []
    monkeypatch.setattr(ml, "show", lambda model, X, y=None, **more: shown.append(Showing(model, X, y, more)))
    session = Session().open(SCENES[name]).finish()
    notebook = json.loads(exported(session, "notebook", "zh"))
    assert notebook["nbformat"] == 4
    code = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert_reproduced(session, run("\n".join(code)))
    rows = session.experiment.raw(session.experiment.used_rows)
    assert code[-1].startswith("ml.show(")
    assert shown[0].session.finish().scores()["test"] == pytest.approx(session.scores()["test"])
    np.testing.assert_array_equal(
        shown[0].session.finish().model.predict(shown[0].session.experiment.inputs(rows)),
        session.model.predict(session.experiment.inputs(rows)),
    )


def test_a_large_table_travels_packed():
    session = Session(ml.load_dataset("penguins")).open({}).finish()
    script = exported(session, "script", "en")
    assert "unpack_table" in script and max(map(len, script.splitlines())) <= 110
    assert_reproduced(session, run(script))


def text_of(session, what, paper="markdown", lang="en"):
    *_, text = export.text(session, what, paper, lang)
    return text


SECRETS = ("surname", "Pupil", "salary", "Typed Name")
PRIVATE = {
    "tree": {
        "settings": {"attribute_order": ["sleep", "hours"], "max_depth": 2},
        "interventions": [{"path": [], "feature": "salary"}],
    },
    "tree at a step": {"settings": {"focus": "row:3"}, "step": 1},
    "network": {"model": "mlp", "settings": {"max_iter": 1, "batch_size": 500, "focus": "row:3"}},
    "svm at a step": {"model": "svm", "settings": {"focus": "row:3"}, "step": 3},
}


def private_session(name, rows=30):
    lines = "".join(f"Pupil {n},{n * 37 % 11},{n % 5},{n * n % 13},{'ab'[n % 7 > 3]}\n" for n in range(rows))
    table = ml.read_table(f"surname,hours,sleep,salary,grade\n{lines}".encode())
    edits = [{"row": 3, "cells": {"surname": "Typed Name", "hours": 9}}, {"row": 5, "cells": {"salary": 1}}]
    settings = PRIVATE[name]["settings"] | {"ignored": ["surname", "salary"], "test_share": 0.25}
    return Session(table).open(PRIVATE[name] | {"settings": settings, "edits": edits}).finish()


def secrets_in(text):
    return [secret for secret in SECRETS if secret in text]


@pytest.mark.parametrize("name", PRIVATE)
def test_no_export_has_a_trace_of_the_columns_left_out(name):
    session = private_session(name)
    offered = products() if name.startswith("tree") else ("model", "script", "notebook")
    for what in (*offered, "step", "solution"):
        assert (what, secrets_in(text_of(session, what))) == (what, [])
    assert_reproduced(session, run(text_of(session, "script")))

    *_, whole = export.text(session, "script", "markdown", "en", whole_table=True)
    assert secrets_in(whole) == list(SECRETS)
    assert_reproduced(session, run(whole))
    assert export.other_columns(session) == "surname, salary"


def test_nor_has_a_table_that_travels_packed():
    session = private_session("tree", rows=700)
    script = text_of(session, "script")
    namespace = run(script)
    assert "unpack_table" in script
    assert secrets_in(script + expand(pack_table(namespace["table"]), 10**6).decode("latin-1")) == []
    assert_reproduced(session, namespace)


@pytest.fixture(params=["id3", "c45", "cart", "mlp", "svm"], scope="module")
def nasty(request):
    settings = QUICK if request.param == "mlp" else {}
    return Session(nasty_table()).open({"model": request.param, "settings": settings}).finish()


def test_nasty_names_stay_text_in_the_script_and_the_model_file(nasty):
    namespace = run(text_of(nasty, "script"))
    assert namespace["table"].names == NAMES
    assert_reproduced(nasty, namespace)
    *_, state = predict.file(nasty, None, "en", {}, text_of(nasty, "model"))
    answer = state["result"]
    assert answer["header"][answer["added"] :] == NAMES
    rows = csv.DictReader(io.StringIO(answer["csv"].decode(), newline=""))
    assert [row[f"predicted {NAMES[2]}"] for row in rows] == namespace["model"].predict(
        nasty_table()
    ).tolist()


@pytest.mark.parametrize("model", ["id3", "c45", "cart"])
def test_nasty_names_stay_text_in_a_trees_code(model):
    table = nasty_table()
    session = Session(table).open({"model": model}).finish()
    predict = run(text_of(session, "python"))["predict"]
    rows = [dict(zip(NAMES, cells, strict=True)) for cells in np.asarray(table).tolist()]
    assert list(map(predict, rows)) == session.model.predict(table).tolist()
    leaves = session.model.get_n_leaves()
    assert len(text_of(session, "rules").splitlines()) == leaves
    outside_quotes = re.sub(r'"(\\.|[^"\\])*"', "", text_of(session, "dot"))
    assert set(outside_quotes).isdisjoint('"<$\\')


@pytest.mark.parametrize("lang", LANGUAGES)
def test_nasty_names_stay_text_on_paper(nasty, lang):
    html = MarkdownIt().enable("table").render(text_of(nasty, "solution", "markdown", lang))
    assert not re.search("<(img|a|code)", html)
    latex = text_of(nasty, "solution", "latex", lang)
    assert r"\input" not in latex and not re.search(r"(?<!\\)[%#$]", latex.partition("\n")[2])


def test_a_solution_past_the_limit_is_refused_not_cut(monkeypatch):
    session = Session().open({"data": "weather"}).finish()
    steps = len(list(session.run.solution(session.writer("en"))))
    monkeypatch.setattr(export, "MOST_STEPS", steps)
    solution = text_of(session, "solution")
    assert text_of(session, "step").splitlines()[0] in solution
    assert solution.count("\n1. ") == 1  # the pseudocode
    monkeypatch.setattr(export, "MOST_STEPS", steps - 1)
    with pytest.raises(ml.MelonError, match="more than"):
        text_of(session, "solution")


@pytest.mark.parametrize("what", ["solution", "step", "script", "model"])
def test_with_no_model_there_is_nothing_to_export(what):
    with pytest.raises(ml.MelonError) as refusal:
        text_of(Session().open({"data": "blank"}), what)
    assert refusal.value.code == "no_model_yet"


@pytest.mark.parametrize(
    ("model", "intervention"),
    [
        ("cart", {"path": [], "feature": "x1", "threshold": 0.1}),
        ("mlp", {"step": 0, "weight": [1, 0, 0], "value": 3}),
        ("mlp", {"step": 20, "rate": 0.5}),
    ],
)
def test_a_script_repeats_an_intervention(model, intervention):
    settings = {"size": 40} | ({"max_iter": 3} if model == "mlp" else {"max_depth": 1})
    draft = {"model": model, "data": "moons", "settings": settings}
    session = Session().open(draft | {"interventions": [intervention]}).finish()
    rows = session.experiment.table
    again = run(text_of(session, "script"))["model"].predict_proba(rows)
    assert (again == ml.PreparedModel.of(session.experiment, session.model).predict_proba(rows)).all()
    plain = Session().open(draft).finish()
    assert (again != ml.PreparedModel.of(plain.experiment, plain.model).predict_proba(rows)).any()
