"""Running a student's text, and what the page is told of its errors."""

import json
import sys

import pytest

from melonlab import check
from melonlab.errors import MelonError
from melonlab.lab.bridge import Bridge
from melonlab.lab.calls import code, lessons, scene
from melonlab.lab.links import opened
from melonlab.lab.session import Session
from melonlab.teach.lessons.library import find_lesson
from melonlab.words import LANGUAGES, say


def fault_in(text):
    session = Session()
    fault = code.run(session, text)
    assert session.namespace == {}
    for lang in LANGUAGES:
        assert "{{" not in say(lang, fault["notice"]["key"], **fault["notice"]["values"])
    return fault


def test_a_text_runs_as_a_script_and_leaves_its_names():
    session, main = Session(), sys.modules["__main__"]
    text = "import inspect, pickle\nclass A: pass\nkind = type(pickle.loads(pickle.dumps(A())))\n"
    text += "def f():\n    return __name__\nsource = inspect.getsource(f)\n"
    assert code.run(session, text) is None
    names = session.namespace
    assert (names["kind"], names["f"]()) == (names["A"], "__main__")
    assert names["source"] == "def f():\n    return __name__\n"
    assert sys.modules["__main__"] is main
    assert code.run(session, "b = 1") is None
    assert "f" not in session.namespace


@pytest.mark.parametrize("text", ["0.5^2", "import numpy; numpy.ones(2)^2", "x = 0.5; x ^= 2"])
def test_a_caret_for_a_power_is_explained(text):
    assert fault_in(text)["notice"]["key"] == "code.caret"


def test_so_it_is_in_an_exercise():
    assert "does not raise to a power" in str(check("entropy", lambda labels: 0.5 ^ 2))


def test_an_error_deep_in_a_library_is_at_her_line_with_her_calls_alone():
    fault = fault_in("import json\ndef read(text):\n    return json.loads(text)\n\nread('{')")
    assert fault["calls"] == [{"line": 5, "function": ""}, {"line": 3, "function": "read"}]
    assert fault["line"] == 3
    assert fault["notice"]["values"]["kind"] == "JSONDecodeError"
    assert fault["notice"]["values"]["message"].startswith("Expecting property name")


@pytest.mark.parametrize(
    ("text", "line", "key", "said"),
    [
        ("a = 1\nif a\n    pass", 2, "code.raised", "SyntaxError"),
        ("def f():\nreturn 1", 2, "code.raised", "IndentationError"),
        ("a = 1\nprint（a）", 2, "code.raised", "SyntaxError"),
        ("a = 1\neval('1 +')", 2, "code.raised", "SyntaxError"),
        ("a = 1\nassert a == 2", 2, "code.raised.bare", "AssertionError"),
        ("raise KeyboardInterrupt", 1, "code.raised.bare", "KeyboardInterrupt"),
        ("def f(): f()\nf()", 1, "code.raised", "RecursionError"),
        ("\nname = input('Name? ')", 2, "error.code_input", None),
        ("import sys\nsys.exit('no data')", 2, "code.exited", "no data"),
        ("import no_such_thing", 1, "code.absent", "no_such_thing"),
        ("raise MemoryError", 1, "code.memory", None),
    ],
)
def test_what_each_failure_says(text, line, key, said):
    fault = fault_in(text)
    assert (fault["line"], fault["notice"]["key"]) == (line, key)
    assert next(iter(fault["notice"]["values"].values()), None) == said
    assert len(fault["calls"]) <= 2


def test_a_syntax_error_has_its_column_and_runs_nothing(capsys):
    assert fault_in("print('early')\nx = (1 ]")["column"] == 8
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("name", ["sklearn", "pandas", "matplotlib"])
def test_the_usual_packages_that_the_page_lacks_are_named(name, monkeypatch):
    monkeypatch.setitem(sys.modules, name, None)
    assert fault_in(f"import {name}")["notice"]["key"] == f"code.absent.{name}"


def test_a_plain_exit_is_an_end_like_any_other():
    session = Session()
    assert code.run(session, "import sys\na = 1\nsys.exit()\na = 2") is None
    assert session.namespace["a"] == 1


@pytest.mark.parametrize("raised", ["ValueError('mine')", "SystemExit(0)"])
def test_an_error_in_her_function_during_another_call_is_hers_and_not_an_internal_one(raised, monkeypatch):
    bridge = Bridge()

    def ask(call, **args):
        return json.loads(bridge.handle(json.dumps({"lab": 1, "call": call, "args": args}))[0])

    assert ask("code.run", text=f"def part(session):\n    raise {raised}") == {"value": None}
    assert (
        ask("scene.summary")["error"]["key"] == "error.internal"
    )  # no scene is open, which is not her fault
    monkeypatch.setattr(Session, "summary", bridge.sessions[1].namespace["part"])
    reply = ask("scene.summary")
    assert reply.keys() == {"error", "fault"}
    assert reply["fault"]["calls"] == [{"line": 2, "function": "part"}]


def test_a_sandbox_fits_the_scene_that_the_shared_python_only_settles():
    shared, sandbox = Session(), Session()
    setup = scene.open(shared, {"model": "cart", "data": "iris"}, unfitted=True)
    setup = scene.change(shared, {"settings": {"max_depth": 1}}, unfitted=True)
    with pytest.raises(MelonError, match="model"):
        shared.summary()
    code.follow(sandbox, setup["scene"])
    assert sandbox.finish().summary() == shared.finish().summary()


def test_a_change_that_has_to_be_sent_again_still_names_what_it_lost(monkeypatch):
    class NotDownloaded(BaseException):
        pass

    def missing(*_):
        raise NotDownloaded

    session = Session()
    scene.open(session, {"model": "c45", "data": "iris"})
    with monkeypatch.context() as patch, pytest.raises(NotDownloaded):
        patch.setattr(scene, "advance", missing)
        scene.change(session, {"data": "sine"})
    assert [lost["key"] for lost in scene.change(session, {"data": "sine"})["lost"]] == ["lost.model"]


@pytest.mark.parametrize("lesson", ["entropy", "cart", "gain"])
def test_a_lesson_reads_the_same_with_its_numbers_carried_from_a_sandbox(lesson):
    for number in range(1, len(find_lesson(lesson).pages) + 1):
        shared, sandbox = (opened({"lesson": lesson, "page": str(number)}) for _ in range(2))
        measured = lessons.measured(sandbox.finish(), lesson, number, "zh")
        carried = lessons.page(shared, lesson, number, "zh", measured)
        assert carried == lessons.page(sandbox, lesson, number, "zh")
        for nonsense in ("", "[1]", measured.replace("[", "[[],")):
            assert lessons.page(shared, lesson, number, "zh", nonsense)["missing"] == [*json.loads(measured)]
