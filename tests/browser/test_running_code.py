"""Running a text in the page: what it can use, how it drives a fit, and how it is ended."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

import melonlab as ml
from browser.sandboxing import IN_EVERY_FIT, change, printed, reason, run, settled, start, state
from browser.waiting import until
from melonlab.words import say

TREE = {"model": "cart", "data": "iris", "settings": {"max_depth": 3}}
TUTORIAL = '''
print("once")
import numpy as np
np.random.seed(7)
print(np.random.rand(2).tolist(), np.random.randint(100, size=3).tolist(), np.random.randn().hex()[:12])
print(np.random.RandomState(3).permutation(6).tolist(), np.random.Generator(np.random.Philox(1)).random())
print(np.linalg.solve([[2.0, 0], [0, 4]], [1, 1]).tolist(), np.ma.masked_less([1, 5], 2).sum())
np.testing.assert_allclose(np.fft.fft([1, 1]), [2, 0])
def double(x):
    """
    >>> double(2)
    4
    """
    assert x > 0, "positive"
    return 2 * x
try:
    double(0)
except AssertionError as error:
    print(error, double.__doc__.split())
import collections, csv, dataclasses, decimal, doctest, fractions, heapq, logging, pickle, pprint, random
import statistics, tempfile, timeit, unittest, unittest.mock
print(doctest.testmod().attempted, random.Random(1).random(), "瓜".encode("gbk"))
import melonlab as ml
print(ml.CARTClassifier().fit([[0], [1]], ["否", "是"]).predict([[1]])[0], end="")
'''


def test_numpy_and_the_standard_library_answer_as_they_do_natively(lab, tmp_path):
    (script := tmp_path / "tutorial.py").write_text(TUTORIAL, "utf-8")
    library = {"PYTHONPATH": str(Path(ml.__file__).parents[1]), "PYTHONUTF8": "1", "OMP_NUM_THREADS": "1"}
    native = subprocess.run([sys.executable, script], env=library, capture_output=True, check=True).stdout
    lab.show(TREE)
    assert printed(lab, TUTORIAL) == native.decode()


def test_errors_point_at_her_line_and_nothing_is_in_force_after_one(lab):
    outcome = run(lab, "import numpy as np\nprint('before')\nnp.zeros(3).reshape(2, 2)")
    assert (outcome["phase"], outcome["output"], outcome["error"]["line"]) == ("idle", "before\n", 3)
    assert "'total'" in run(lab, "total = 1\nprint(totl)")["error"]["notice"]["values"]["message"]
    assert run(lab, "import matplotlib.pyplot")["error"]["notice"]["key"] == "code.absent.matplotlib"
    assert run(lab, "def f(): f()\nf()")["error"]["notice"]["values"]["kind"] == "RecursionError"
    assert printed(lab, "import sys; print(repr(sys.stdin.read())); sys.exit(); print('no')") == "''\n"


def test_her_part_drives_the_fit_prints_meanwhile_and_fails_at_her_line(lab):
    usual = lab.summary()["scores"]
    constant = "def impurity(p):\n    print('called')\n    return 0 * p.sum(axis=-1)\n"
    assert run(lab, constant + IN_EVERY_FIT)["phase"] == "ran"
    assert lab.summary()["scores"]["train"] < 0.9 < usual["train"]
    until(lambda: "called\n" in state(lab)["output"])

    error = run(lab, "def impurity(p):\n    raise SystemExit('tired')\n" + IN_EVERY_FIT)["error"]
    assert (error["line"], error["notice"]["values"]) == (2, {"status": "tired"})
    expect(lab.page.get_by_text(say("en", "code.at_line", line=2)).first).to_be_visible()
    expect(lab.page.locator(".score-line")).to_have_count(0)

    run(lab, "impurity = None" + IN_EVERY_FIT)
    assert lab.summary()["scores"] == usual


def test_changes_and_playing_reach_the_sandbox_and_stay_in_the_scene(lab):
    assert run(lab, "")["phase"] == "ran"
    change(lab, model="mlp", data="moons", step=0)
    lab.element.evaluate("({ lab }) => lab.fit.play(5, 10)")
    change(lab, settings={"digits": 4})
    assert lab.scene()["step"] == lab.element.evaluate("({ lab }) => lab.frame.timeline.step") == 5
    assert change(lab, model="cart", data="iris")["phase"] == "ran"


def test_stop_ends_a_loop_in_her_part_and_takes_its_results_off_the_screen(lab):
    usual = lab.summary()["scores"]
    score = lab.page.locator("[data-score=train] b").first
    expect(score).to_have_text(f"{100 * usual['train']:.1f}%")
    run(lab, "def impurity(p):\n    while seed == 5: pass\n    return 0 * p.sum(axis=-1)\n" + IN_EVERY_FIT)
    expect(score).not_to_have_text(f"{100 * usual['train']:.1f}%")
    lab.element.evaluate("({ lab }) => lab.set('seed', 5)")
    lab.page.get_by_role("status").filter(has_text=say("en", "code.working")).get_by_role("button").click()
    assert reason(lab) == "runtime.code_stopped"
    assert settled(lab)["phase"] == "idle"
    until(lambda: lab.paint() or (len(lab.page.frames), len(lab.page.workers)) == (1, 1))
    assert lab.scene()["settings"]["seed"] == 5
    shared = lab.summary()["scores"]["train"]
    assert shared > 0.9
    expect(score).to_have_text(f"{100 * shared:.1f}%")


def test_output_comes_during_a_loop_and_the_lab_works_meanwhile(lab):
    start(lab, "print('started')\nwhile True: pass")
    until(lambda: state(lab)["output"] == "started\n")
    assert lab.element.evaluate("({ lab }) => lab.change({ model: 'id3' })") is None
    assert lab.summary()["model"] == "id3"
    assert state(lab)["phase"] == "running"

    flooded = run(lab, "for n in range(10**12): print(n)")  # Run also ends the loop before it
    assert flooded["error"]["notice"]["key"] == "runtime.code_flood"
    assert flooded["output"].endswith("\n50000\n")
    assert len(flooded["output"]) < 30_000


def test_running_out_of_memory_is_an_error_at_her_line(lab):
    error = run(lab, "import numpy as np\nkept = []\nwhile True: kept.append(np.empty(10**7))")["error"]
    assert (error["notice"]["key"], error["line"]) == ("code.memory", 3)
    assert lab.wait().summary()["scores"]["train"] > 0.9


def test_a_reload_during_a_loop_keeps_her_work_and_runs_nothing(lab):
    change(lab, settings={"seed": 9})
    start(lab, "print('started')\nwhile True: pass")
    until(lambda: state(lab)["output"])
    lab.page.reload()
    assert lab.wait().scene()["settings"]["seed"] == 9
    assert (state(lab)["phase"], len(lab.page.frames)) == ("idle", 1)
