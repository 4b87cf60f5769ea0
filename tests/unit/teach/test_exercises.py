"""``ml.check``: right answers pass however they are written, and wrong ones are told where and why."""

import functools
import re

import numpy as np
import pytest

import melonlab as ml
from melonlab.registry import FAMILIES
from melonlab.teach.exercises import exercise_named, exercises_of
from melonlab.teach.exercises.wording import messages
from melonlab.words import LANGUAGES, PLACEHOLDER
from melonlab.worked.plain import plain_formula
from solutions import LN, PLAIN, SLIPS, WITH_NUMPY, written

EXERCISES = [exercise for family in FAMILIES for exercise in exercises_of(family)]
NAMES = [exercise.name for exercise in EXERCISES]


@pytest.mark.parametrize("text", [PLAIN, WITH_NUMPY], ids=["plain", "numpy"])
@pytest.mark.parametrize("name", NAMES)
def test_a_right_answer_passes(name, text):
    X, y = ml.load_dataset("penguins" if text is PLAIN else "watermelon-3.0").xy()
    result = ml.check(name, written(name, text), X, y)
    assert result.passed is True and result and result.slip is None, result.report()
    assert "made from the data" in result.report()


@pytest.mark.parametrize(("name", "slip", "text", "edits"), SLIPS, ids=[f"{s[0]}-{s[1]}" for s in SLIPS])
def test_a_slip_is_named(name, slip, text, edits, monkeypatch):
    monkeypatch.setattr("melonlab.teach.exercises.checking.FRESH", 0)  # it must not take luck to catch one
    result = ml.check(name, written(name, text, edits))
    assert (result.passed, bool(result), result.slip) == (False, False, slip), result.report()
    for lang in LANGUAGES:
        report, said = result.report(lang), messages(lang)
        assert said[f"exercise.slip.{slip}"].split("$")[-1] in report and said["exercise.working"] in report
        assert not re.search(r"\\|\{\{|np\.(float|str_)", report)


def test_every_slip_is_tried_and_has_its_message():
    tried = {(name, slip) for name, slip, *_ in SLIPS}
    assert {(exercise.name, slip) for exercise in EXERCISES for slip in exercise.slips} <= tried
    told = {key.removeprefix("exercise.slip.") for key in messages("en") if key.startswith("exercise.slip.")}
    assert told == {slip for _, slip in tried}


def test_the_report_gives_the_input_both_values_the_slip_and_the_working():
    report = ml.check("entropy", written("entropy", PLAIN, LN)).report()
    for piece in (
        "labels = ['yes', 'no']",
        "0.693147",
        "natural logarithm",
        "-(1/2 log_2 1/2 + 1/2 log_2 1/2) = 1",
    ):
        assert piece in report


def test_a_result_shows_its_report_in_its_language_in_a_terminal_and_a_notebook():
    result = ml.check("entropy", written("entropy", PLAIN, LN), lang="zh")
    assert "自然对数" in str(result) and repr(result) == result.report("zh") != result.report("en")
    assert "```\nlabels = ['yes', 'no']\n```" in result._repr_markdown_()
    assert r"\frac{1}{2}\log_2" in result._repr_markdown_()


@pytest.mark.parametrize("name", NAMES)
def test_the_stub_and_a_constant_do_not_pass(name):
    exercise = exercise_named(name)
    for lang in LANGUAGES:
        stub = exercise.stub(lang)
        report = ml.check(name, written(name, stub)).report()
        assert "not written yet" in report and f"line {len(stub.splitlines())}." in report
    first = exercise.book(*exercise.seeded[0])
    for constant in (0, 1.0, first, "yes", [], {}, (None, None), (1, 2, 3), object(), [[1], 2], 1j, 10**400):
        result = ml.check(name, lambda *case, constant=constant: constant)
        assert not result and result.report()


@pytest.mark.parametrize("name", ["entropy", "id3", "backprop", "smo_update"])
def test_a_table_of_every_answer_that_was_asked_for_does_not_pass(name):
    right, table = written(name, PLAIN), {}

    def learning(*case):
        key = repr(case)
        return table.setdefault(key, right(*case))

    assert ml.check(name, learning)
    assert not ml.check(name, lambda *case: table[repr(case)])


@pytest.mark.parametrize(
    ("body", "said", "line"),
    [
        ("x = 1\n    return 1 / (x - 1)", "ZeroDivisionError", 3),
        ("p = labels / labels.size\n    return p", "stopped with an error", 2),
        ("n = labels.size\n    return undefined", "NameError", 3),
        ("n = labels.count(1)\n    return undefined", "NameError", 3),
        ("raise SystemExit(1)", "SystemExit", 2),
        ("return entropy(labels)", "keeps calling itself", 2),
        ("if len(labels) > 5:\n        return 1\n    x = 2", "returned None", 4),
        ("print(1.0)", "prints, but returns nothing", 2),
        ("pass", "not written yet", 2),
        ("x = 1\n    return float('nan')", "not a finite number", 3),
        ("return [0.5, 0.5]", "one number, and yours has the shape (2,)", 2),
        ("return '1.0'", "made of numbers", 2),
    ],
)
def test_what_is_no_answer_is_told_plainly_with_her_line(body, said, line):
    report = ml.check("entropy", written("entropy", f"def entropy(labels):\n    {body}")).report()
    assert said in report and f"See line {line}." in report and "Traceback" not in report


def test_other_arguments_and_other_parts_are_named():
    assert "gain(values, labels)" in ml.check("gain", lambda labels: 0).report()
    assert (
        "(2, 2), and yours is one number"
        in ml.check(
            "kernel_matrix", lambda X, Z, gamma: np.exp(-gamma * ((X[:, None] - Z) ** 2).sum())
        ).report()
    )
    assert "in this order: theta, v" in ml.check("momentum", lambda theta, *others: theta).report()


def test_printing_does_not_fail_a_right_answer_and_is_shown_for_the_failing_case_alone(capsys):
    noisy = {"total = 0": "total = 0; print('saw', len(labels))"}
    assert ml.check("entropy", written("entropy", PLAIN, noisy))
    assert ml.check("entropy", written("entropy", PLAIN, noisy | LN)).report().count("saw") == 1
    assert capsys.readouterr().out == ""


def test_any_callable_will_do():
    from scipy import stats

    def in_base(labels, base):
        return stats.entropy(np.unique(labels, return_counts=True)[1], base=base)

    assert ml.check("entropy", functools.partial(in_base, base=2))
    assert ml.check("entropy", functools.partial(in_base, base=np.e)).slip == "ln"
    assert not ml.check("entropy", len)


def test_a_fault_that_only_her_data_shows_is_cut_down_to_the_fewest_rows():
    right = written("entropy", PLAIN)
    X, y = ml.load_dataset("iris").xy()

    def fussy(labels):
        return right([k for k in labels if k != y[-1]])

    assert ml.check("entropy", fussy)
    report = ml.check("entropy", fussy, X, y).report()
    assert re.search(rf"labels = \['\w+', '{y[-1]}'\]", report) and "likely slip" not in report


def test_backpropagation_is_faulted_at_the_first_layer_on_the_way_back():
    report = ml.check("backprop", written("backprop", WITH_NUMPY, {" * a[n] * (1 - a[n])": ""})).report()
    assert "grad_biases[0][0]" in report and "Hidden layer 1" in report


@pytest.mark.parametrize(
    "edit",
    [
        {"max(0, alpha[j] - alpha[i])": "0"},
        {"max(0, alpha[j] - alpha[i])": "alpha[j] - alpha[i]"},
        {"min(C, C + alpha[j] - alpha[i])": "C"},
        {"min(C, C + alpha[j] - alpha[i])": "C + alpha[j] - alpha[i]"},
        {"max(0, alpha[i] + alpha[j] - C)": "0"},
        {"max(0, alpha[i] + alpha[j] - C)": "alpha[i] + alpha[j] - C"},
        {"min(C, alpha[i] + alpha[j])": "C"},
        {"min(C, alpha[i] + alpha[j])": "alpha[i] + alpha[j]"},
    ],
    ids=str,
)
def test_each_of_the_eight_clippings_has_a_picked_case(edit):
    exercise, function = exercise_named("smo_update"), written("smo_update", WITH_NUMPY, edit)
    assert any(exercise.difference(function(*case), case) for case in exercise.picked)


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({"len(set(labels)) == 1 or ": ""}, "It should be a leaf"),
        ({"for row in rows):\n        kept": "for row in rows[:1]):\n        kept"}, "has no branch"),
        ({"return {best: branches}": "return (best, branches)"}, "should be a label, or a dict"),
        ({"branches = {}": "branches = {'pink': 'never seen'}"}, "Leave that branch out"),
        ({"[f for f in features if f != best]": "features"}, "keeps calling itself"),
    ],
)
def test_a_tree_is_faulted_at_its_first_wrong_node(edits, said):
    assert said in ml.check("id3", written("id3", PLAIN, edits)).report()


def test_a_search_that_finds_no_threshold_where_none_gains_does_not_pass(monkeypatch):
    monkeypatch.setattr("melonlab.teach.exercises.checking.FRESH", 0)
    right, gain = written("best_threshold", PLAIN), written("gain", PLAIN)

    def above_zero(values, labels):
        best = right(values, labels)
        return best if gain([value <= best for value in values], labels) > 0 else None

    assert "returned None" in ml.check("best_threshold", above_zero).report()


def test_an_empty_branch_may_take_the_commonest_label():
    zhou = {"branches = {}": "branches = {'pink': max(labels, key=labels.count)}"}
    assert ml.check("id3", written("id3", PLAIN, zhou))


def test_bad_input_is_refused():
    with pytest.raises(ml.MelonError, match=", ".join(NAMES)):
        ml.check("enthropy", len)
    with pytest.raises(TypeError, match="without calling it"):
        ml.check("entropy", 0.97)
    with pytest.raises(ml.MelonError, match="both X and y"):
        ml.check("entropy", len, [[1], [2]])
    with pytest.raises(ml.MelonError, match="must hold classes"):
        ml.check("entropy", len, [[1], [2]], [0.5, 1.5])


@pytest.mark.parametrize(
    ("X", "y"),
    [([[1.0]], ["a"]), ([[1, None], [1, None], [1, None]], [0, 1, 1]), ([["$x"], ["`"]], [True, False])],
)
def test_awkward_data_fails_no_right_answer(X, y):
    assert [name for name in NAMES if not ml.check(name, written(name, WITH_NUMPY), X, y)] == []


def test_there_are_fifteen_each_with_its_wording_in_every_language():
    assert len(set(NAMES)) == 15
    english = messages("en")
    for lang in set(LANGUAGES) - {"en"}:
        said = messages(lang)
        assert [key for key in english if said[key] == english[key]] == ["exercise.adam.title"]
        assert all(
            set(PLACEHOLDER.findall(said[key])) == set(PLACEHOLDER.findall(english[key])) for key in said
        )
        assert {len(said[f"exercise.{name}.hints"].splitlines()) for name in NAMES} == {3}


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"\frac{a + b}{2} \times \sqrt{\hat{v}}", "(a + b)/2 × √v̂"),
        (r"\tagged{row:1}{\alpha_2^{\mathrm{new}}} \ne \lambda", "α_2^new ≠ λ"),
        (r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}^{\top}", "[1, 2; 3, 4]^T"),
        (r"\operatorname{Gain\_ratio}(D, \text{50\%})", "Gain_ratio(D, 50%)"),
    ],
)
def test_a_formula_reads_as_plain_text(tex, plain):
    assert plain_formula(tex) == plain
