"""A student's own part in the lab: before her code has run, once it has, and in what she takes away."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import melonlab as ml
from melonlab.errors import MelonError
from melonlab.lab import links
from melonlab.lab.bridge import Bridge
from melonlab.lab.calls import code, compare, own, scene, share, sweeps
from melonlab.lab.exports import exported
from melonlab.lab.own import IN_FORCE, LONGEST_CODE, own_parts, recipe_of
from melonlab.lab.report import write_report
from melonlab.lab.running import fault_of
from melonlab.lab.session import Session
from melonlab.words import LANGUAGES, say
from melonlab.worked.markdown import to_markdown

SCENES = {
    "impurity": {"model": "cart", "settings": {"size": 30, "criterion": "own"}},
    "kernel": {"model": "svm", "settings": {"size": 16, "kernel": "own", "gamma": 1.0}},
    "activation": {"model": "mlp", "settings": {"size": 30, "max_iter": 3, "activation": "own"}},
    "optimiser": {"model": "mlp", "settings": {"size": 30, "max_iter": 3, "solver": "own"}},
}
CALLED = {"impurity": "root_gini", "kernel": "laplacian", "activation": "softsign", "optimiser": "adagrad"}
# Each is a built-in part, written out.
TWINS = {
    "impurity": ("entropy", "import math\nimpurity = lambda p: -sum(q * math.log2(q) for q in p if q)"),
    "kernel": ("linear", "def kernel(x, z):\n    return sum(a * b for a, b in zip(x, z))"),
    "activation": (
        "tanh",
        "import math, melonlab as ml\nactivation = ml.Activation(math.tanh, lambda z: 1 - math.tanh(z) ** 2)",
    ),
    "optimiser": ("sgd", "def optimiser(theta, g, state, rate, t):\n    return theta - rate * g"),
}


@pytest.fixture(autouse=True)
def forget_parts():
    yield
    IN_FORCE.clear()


def with_settings(draft, **settings):
    return draft | {"settings": draft["settings"] | settings}


def ran(name, text=None, draft=None):
    """As the page does it: a fresh session runs the text, and is then given the scene."""
    session = Session()
    assert code.run(session, text or recipe_of(name).example, name) is None
    return session.open(draft or SCENES[name]).finish()


def test_a_caret_in_a_part_is_explained_when_the_fit_meets_it():
    with pytest.raises((TypeError, MelonError)) as raised:
        ran("impurity", "def impurity(p):\n    return 1 - sum(p^2)")
    fault = fault_of(raised.value)
    assert (fault["notice"]["key"], fault["line"]) == ("code.caret", 2)


def test_a_report_names_her_kernel_and_only_the_settings_that_it_takes():
    text = "def cauchy(x, z, gamma=1):\n    return 1 / (1 + gamma * sum((x - z) ** 2))\nkernel = cauchy"
    session = ran("kernel", text)
    report = to_markdown([write_report(session, session.writer("en"))])
    assert "cauchy" in report.split("Setting")[-1] and "Kernel scale" in report
    assert "Degree" not in report and "Constant" not in report
    assert own.in_force(session)[0]["unused"] == ["degree", "coef0"]


def test_every_part_is_tested_here():
    assert own_parts().keys() == SCENES.keys()


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_keeps_the_choice_and_has_no_model_until_the_code_is_run(name):
    session, setting = Session(), own_parts()[name][1].setting
    first = scene.open(session, SCENES[name] | {"notes": {"code": {name: "1 / 0"}}})["first"]
    assert (first["frame"], first["failure"]["values"]["part"]) == (None, name)
    other = "tree" if name != "impurity" else "svm"
    for change in ({"data": "circles"}, {"family": other}, {"family": own_parts()[name][0].name}):
        setup = scene.change(session, change)
    assert (setup["scene"]["settings"][setting], setup["lost"]) == ("own", [])
    assert setup["first"]["failure"]["key"] == "error.own_not_run"
    with pytest.raises(MelonError, match="own"):
        list(sweeps.folds(session, 2))
    notes = {"code": {name: "print('瓜')"}}
    fields = share.stored(session, None, notes, {}, "used")["fields"]
    reopened = links.opened(fields).scene
    assert (reopened["settings"][setting], reopened["notes"]) == ("own", notes)


def test_a_typed_weight_outlasts_the_choice_of_an_activation_that_has_not_been_run():
    made = [{"step": 0, "weight": [1, 0, 0], "value": 2.0}]
    session = Session().open(with_settings(SCENES["activation"], activation="tanh") | {"interventions": made})
    assert scene.change(session, {"settings": {"activation": "own"}})["scene"]["interventions"] == made


@pytest.mark.parametrize("name", SCENES)
def test_her_part_decides_the_fit_the_folds_and_compare(name):
    (word, text), setting = TWINS[name], own_parts()[name][1].setting

    def results(session):
        entrant = compare.line_up(session, None)[0]["scene"]
        surface = list(compare.trial(session, entrant))[-1]["result"]["train"]
        folds = list(sweeps.folds(session, 2))[-1]["result"]["scores"]
        X = session.experiment.fit_arguments["X"]
        values = getattr(session.model, "decision_function", None) or session.model.predict_proba
        return [*np.ravel(values(X)), *folds, surface]

    draft = with_settings(SCENES[name], size=12) if name == "kernel" else SCENES[name]
    expected = results(Session().open(with_settings(draft, **{setting: word})).finish())
    assert results(ran(name, text, draft)) == pytest.approx(expected, abs=5e-3 if name == "kernel" else 1e-9)


@pytest.mark.parametrize("name", SCENES)
def test_the_example_is_sound_and_is_worked_under_her_name(name):
    session = ran(name)
    assert [part["called"] for part in own.in_force(session)] == [CALLED[name]]
    assert [found["sound"] for found in own.findings(session, name)] == [True]
    for lang in LANGUAGES:
        say(lang, f"own.{name}.about")
        worked = to_markdown(list(session.run.solution(session.writer(lang)))[:7])
        assert CALLED[name] in worked.replace("\\_", "_")
    assert scene.advance(session)["frame"]["picture"]


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("kernel", "kernel = lambda x, z: x @ z + x[0]", "svm.own.asymmetric"),
        ("kernel", "kernel = lambda x, z: sum((x - z) ** 2)", "svm.own.not_mercer"),
        ("impurity", "impurity = lambda p: sum(p**2)", "tree.own.upside_down"),
        ("optimiser", "optimiser = lambda theta, g, state, rate, t: theta + rate * g", "neural.own.uphill"),
        ("activation", TWINS["activation"][1].replace("math.tanh(z)", "z"), "error.neural_derivative"),
    ],
)
def test_a_slip_is_found(name, text, key):
    session = Session()
    code.run(session, text, name)
    [found] = own.findings(session.open(SCENES[name]), name)
    assert (found["notice"]["key"], found["sound"]) == (key, False)
    assert all(say(lang, key, **found["notice"]["values"]) for lang in LANGUAGES)


@pytest.mark.parametrize(
    ("text", "key", "line"),
    [
        ("def f(z):\n    return z", "error.own_unset", None),
        ("def activation(z):\n    return z", "error.neural_activation_function", None),
        (
            "import math, melonlab\ndef f(z):\n  return math.log(z)\nactivation = melonlab.Activation(f, f)",
            "code.raised",
            3,
        ),
    ],
)
def test_a_run_that_fails_leaves_no_earlier_part_in_force(text, key, line):
    session = ran("activation")
    fault = code.run(session, text, "activation")
    assert (fault["notice"]["key"], fault["line"], IN_FORCE) == (key, line, {})


def test_a_missing_return_is_not_blamed_on_the_array_that_was_tried():
    with pytest.raises(MelonError, match="must return one finite number") as raised:
        ml.CARTClassifier(criterion=lambda p: print(max(p), end="")).fit([[0], [1], [2]], [0, 1, 1])
    assert "ambiguous" not in repr(raised.value.__cause__)


def test_a_wrong_derivative_is_not_blamed_on_the_learning_rate():
    text = "import melonlab\nactivation = melonlab.Activation(lambda z: z, lambda z: 0 * z - 1)"
    session = ran("activation", text, with_settings(SCENES["activation"], learning_rate_init=1))
    assert [told["key"] for told in session.run.notices(session.step)] == ["error.neural_derivative"]


def test_two_parts_are_in_force_together_and_an_error_names_its_page():
    bridge = Bridge()

    def call(name, **args):
        return json.loads(bridge.handle(json.dumps({"lab": 1, "call": name, "args": args}))[0])

    call(
        "code.run", text="def optimiser(theta, g, state, rate, t):\n    return theta - rat", page="optimiser"
    )
    call("code.run", text=recipe_of("activation").example, page="activation")
    fault = call("code.follow", draft=with_settings(SCENES["activation"], solver="own"))["fault"]
    assert (fault["page"], fault["line"]) == ("optimiser", 2)


def natively(source, folder):
    (folder / "mine.py").write_text(source, encoding="utf-8")
    env = {"PYTHONPATH": str(Path(ml.__file__).parents[1]), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "mine.py"], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(("name", "step"), [*((name, None) for name in SCENES), ("activation", 7)])
def test_a_script_carries_her_code_and_a_model_file_is_refused(name, step, capsys):
    session = ran(name, draft=SCENES[name] | {"step": step})
    script, notebook = (exported(session, product, "zh") for product in ("script", "notebook"))
    with pytest.raises(MelonError, match="holds no code"):
        exported(session, "model", "en")
    expected = {part: score for part, score in session.scores().items() if score is not None}
    cells = [cell["source"] for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
    for source in (script, "\n".join(cells)):
        IN_FORCE.clear()
        exec(source, names := {})
        assert {part: names["scores"][part] for part in expected} == pytest.approx(expected)


def test_a_script_is_refused_if_it_would_replace_a_name_of_hers():
    session = ran("impurity", "table = [1]\nimpurity = lambda p: table[0] - max(p)")
    with pytest.raises(MelonError, match="the name table"):
        exported(session, "script", "en")


@pytest.mark.parametrize("draft", [SCENES["impurity"], {"model": "id3", "data": "weather"}])
def test_the_scratch_page_has_the_scene_at_hand_here_and_natively(draft, capsys, tmp_path):
    session = ran("impurity", draft=draft)
    scores, rows = session.scores(), len(session.experiment.train)
    text = "print(len(X), len(y_test), model.score(X, y), X[0])\nX[:] = X[0]\nvars(model).clear()"
    assert code.run(session, text, "scratch") is None
    printed = capsys.readouterr().out
    assert printed.startswith(f"{rows} {len(session.experiment.test)} {scores['train']} ")
    assert session.model.score(**session.experiment.fit_arguments) == scores["train"]
    assert natively(own.scratch_script(session, text, "en"), tmp_path) == printed


def test_code_that_is_too_long_is_refused():
    Session().open({"notes": {"code": {"scratch": "#" * LONGEST_CODE}}})
    with pytest.raises(MelonError, match="20,000 characters"):
        Session().open({"notes": {"code": {"scratch": "#" * (LONGEST_CODE + 1)}}})
