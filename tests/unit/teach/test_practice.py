"""A student is played against the lab. Her numbers, right and wrong, are worked out here from the givens."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest

from melonlab.families.neural.teach.practice import NetworkQuestions
from melonlab.families.svm.teach.practice import update_questions
from melonlab.families.tree.teach.growth import GrowthQuestions
from melonlab.lab.bridge import encode
from melonlab.lab.calls import practice, scene
from melonlab.lab.session import Session
from melonlab.teach.marking import Number
from melonlab.teach.worksheets import problems
from melonlab.words import catalogue
from melonlab.worked.writer import Writer

SEEDS = range(200)
WRITER = Writer(digits=4)


def at(step, model, data, **settings):
    return Session().open({"model": model, "data": data, "step": step, "settings": settings}).finish()


def answer(session, name, typed="", chosen=(), skip=False):
    names = [question["name"] for question in practice.exercise(session, "en", skip)["questions"]]
    marked = practice.mark(session, "en", skip, names.index(name), typed, list(chosen))
    return marked["slip"] or marked["outcome"]


def test_the_root_is_hidden_until_it_is_worked_out():
    assert practice.exercise(at(None, "id3", "watermelon-2.0"), "en")["target"] is None
    session = at(-1, "id3", "watermelon-2.0", focus="node:0")
    frame = scene.advance(session)["frame"]
    worked = scene.worked(session, "zh")
    assert "纹理" not in repr(worked)
    assert frame["timeline"]["label"]["key"] == "tree.label.start"
    assert session.model.get_n_leaves() == 1
    assert [answer(session, "entropy", text) for text in ("0.998", "0.691", "-1")] == ["right", "ln", "sign"]
    assert [answer(session, "gain", text) for text in ("0.109", "0.117")] == ["right", "unweighted"]
    assert [answer(session, "highest", chosen=[k]) for k in (3, 4, 5)] == ["right", "wrong", "worst"]


def test_an_answer_that_fits_a_slip_too_gets_a_request_for_more_digits():
    """By two places, 0.35 × 1 + 0.35 × 0.92 + 0.29 × 0.72 = 0.88. The branches' plain average is 0.8801."""
    session = at(-1, "id3", "watermelon-2.0")
    marks = {"0.88": "rough", "0.8808": "rough", "0.89": "right", "0.889": "right", "0.880": "unweighted"}
    assert {text: answer(session, "entropy_after", text) for text in marks} == marks


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(("model", "name"), [("id3", "entropy"), ("cart", "gini"), ("id3", "entropy_after")])
def test_with_gaps_the_nodes_total_weight_is_given(model, name, lang):
    """Seven clear melons, and 7/15 of each of two whose texture is unknown."""
    questions = practice.exercise(at(0, model, "watermelon-2.0a"), lang)["questions"]
    assert "|D| = 7.9333" in repr(next(q["givens"] for q in questions if q["name"] == name))
    assert "|D| =" not in repr(
        practice.exercise(at(0, model, "watermelon-2.0"), lang)["questions"][0]["givens"]
    )


def test_the_misclassification_error_is_practised_as_itself():
    """8 of 17 melons are good. The three colours leave 3, 2 and 1 outside their majorities."""
    session = at(-1, "id3", "watermelon-2.0", criterion="misclassification")
    assert [answer(session, "misclassification", text) for text in ("8/17", "9/17")] == [
        "right",
        "share_right",
    ]
    assert answer(session, "misclassification_after", "6/17") == "right"
    assert answer(session, "lowest", chosen=[3]) == "right"


def test_any_side_of_the_books_tie_is_right():
    session = at(0, "id3", "watermelon-2.0")  # 色泽, 根蒂, 敲声, 脐部, 触感
    assert [answer(session, "highest", chosen=[k]) == "right" for k in range(5)] == [0, 1, 0, 1, 1]


def test_the_backpropagation_example():
    data = "mazur"
    assert answer(at(0, "mlp", data), "a.sigmoid", "0.6") == "right"
    assert [answer(at(2, "mlp", data), "delta.output", t) for t in ("0.1385", "0.741")] == [
        "right",
        "no_slope",
    ]
    update = at(4, "mlp", data)
    assert [answer(update, "sgd.weight", t) for t in ("0.409", "0.491", "0.4")] == [
        "right",
        "uphill",
        "rough",
    ]


def test_li_hangs_support_vectors_and_margin():
    session = at(0, "svm", "lihang-7.1")
    ticks = [answer(session, "support.svc", chosen=rows, skip=True) for rows in ([0, 2], [0, 1, 2], [2])]
    assert ticks == ["right", "wrong", "wrong"]
    assert [answer(session, "margin", t, skip=True) for t in ("2√2", "2.83", "1.41")] == [
        "right",
        "right",
        "half_width",
    ]


def test_the_books_post_pruning():
    session = at(4, "id3", "watermelon-2.0-split", pruning="reduced_error")  # the last split; node 6 is next
    marks = [answer(session, "accuracy", text) for text in ("4/7", "57.1%", "57.1", "3/7", "5/7")]
    assert marks == ["right", "right", "percent", "error_rate", "wrong"]
    assert [answer(session, "prune", chosen=[k]) for k in (0, 1)] == ["right", "wrong"]
    tie = at(5, "id3", "watermelon-2.0-split", pruning="reduced_error")
    assert [answer(tie, "prune", chosen=[k]) for k in (0, 1)] == ["right", "right"]


def check(question, right, **slips):
    """Rounded right answers pass, and a slip is named wherever it makes a difference that shows."""
    assert question.answer.mark(f"{right:.4g}").outcome == "right"
    named = []
    for name, wrong in slips.items():
        others = [question.answer.value, *(v for k, v in question.answer.slips.items() if k != name)]
        if (
            min(abs(wrong - other) for other in others)
            > 0.004 * (question.answer.scale or abs(right)) + 1e-3 * abs(wrong) + 1e-9
        ):
            assert question.answer.mark(f"{wrong:.4g}").slip == name
            named.append(name)
    return named


def entropy(counts, log=math.log2, rounded=float):
    return -sum(rounded(n / sum(counts) * log(n / sum(counts))) for n in counts if n)


def test_tree_slips_over_many_seeds():
    named = []
    for seed in SEEDS:
        problem = next(problems("id3" if seed % 4 else "c45", seed))
        asked = {question.name: question for question in GrowthQuestions(problem.splits[0], WRITER)}
        pairs = [(row[0], label) for row, label in zip(problem.rows, problem.labels, strict=True)]
        groups = [[pairs.count((v, k)) for k in ("y1", "y2")] for v in ("a1", "a2", "a3")]
        whole, sizes = np.sum(groups, axis=0), np.sum(groups, axis=1)
        each = np.array([entropy(group) for group in groups])
        gain = entropy(whole) - sizes @ each / 10
        named += check(asked["entropy"], entropy(whole), ln=entropy(whole, math.log))
        named += check(asked["gain"], gain, unweighted=entropy(whole) - each.mean(), ln=gain * math.log(2))
        for places in (2, 3):
            by_hand = round(entropy(whole), places) - round(sizes @ each.round(places) / 10, places)
            verdict = asked["gain"].answer.mark(f"{by_hand:.{places}f}")
            slips = np.array([entropy(whole) - each.mean(), gain * math.log(2)])
            fits_a_slip_too = places == 2 and np.abs(slips - by_hand).min() < 0.0056
            assert verdict.outcome == "right" or (verdict.outcome == "rough" and fits_a_slip_too)
        if "ratio" in asked:
            named += check(asked["ratio"], gain / entropy(sizes), divisor=gain / entropy(whole))
    assert min(map(named.count, ("ln", "unweighted", "divisor"))) > 30


def test_network_slips_over_many_seeds():
    for seed in SEEDS:
        facts = next(problems("mlp", seed)).facts
        (hidden, output), y, rate = facts.layers, facts.y[0], facts.state.rate
        out = output.a[0]
        delta = (out - y) * out * (1 - out)
        slope = 1 - hidden.a**2 if hidden.activation == "tanh" else hidden.a * (1 - hidden.a)
        errors = output.W[0] * delta
        unit, source = (np.abs(v).round(12).argmax() for v in (errors * slope, hidden.a))  # first of a tie
        top, below = NetworkQuestions(replace(facts, phase="backward"), WRITER)
        assert len(check(top, delta, no_slope=out - y, sign=-delta)) == 2
        check(below, (errors * slope)[unit], no_slope=errors[unit], sign=-(errors * slope)[unit])
        [update] = NetworkQuestions(facts, WRITER)
        old, step = output.W[0, source], rate * delta * hidden.a[source]
        assert [update.answer.mark(f"{w:.5f}") for w in (old - step, old + step)] == [
            ("right", None),
            ("slip", "uphill"),
        ]


def test_svm_slips_over_many_seeds():
    named = []
    for seed in SEEDS:
        facts = next(problems("svm", seed)).update
        _, unclipped, clipped, _ = update_questions(facts, WRITER)
        one, two = facts.first, facts.second
        move = two.sign * (one.error - two.error) / np.square(one.x - two.x).sum()
        ends = sorted(two.alpha + one.sign * two.sign * (one.alpha - bound) for bound in (0, one.C))
        named += check(unclipped, two.alpha + move, sign=two.alpha - move)
        new = np.clip(two.alpha + move, max(0, ends[0]), min(two.C, ends[1]))
        named += check(clipped, new, unclipped=two.alpha + move)
    assert min(named.count("sign"), named.count("unclipped")) > 20


PRUNINGS = ("pre", "reduced_error", "pessimistic", "confidence", "loss")
SCENES = [
    *(
        ("id3", "watermelon-3.0", {"pruning": method, "validation_share": 0.3, "alpha": 1.0})
        for method in PRUNINGS
    ),
    *(("cart", "sine", {"pruning": method, "max_depth": 2}) for method in ("pre", "reduced_error", "loss")),
    ("cart", "sine", {"size": 12, "min_gain": 0.01}),
    ("cart", "watermelon-2.0", {"pruning": "cost_complexity", "ccp_alpha": 0.5}),
    ("c45", "penguins", {"convention": "j48"}),
    ("c45", "watermelon-2.0a", {"notation": "li"}),
    ("cart", "watermelon-2.0a", {}),
    ("id3", "iris", {"max_depth": 0}),
    *(("mlp", "moons", {"solver": solver, "max_iter": 2}) for solver in ("sgd", "momentum", "rmsprop")),
    ("mlp", "digits", {"max_iter": 1}),
    ("mlp", "sine", {"activation": "leaky_relu", "max_iter": 1}),
    ("mlp", "moons", {"hidden_layer_sizes": [], "init": "zero", "max_iter": 1}),
    ("svm", "moons", {"size": 10}),
    ("svm", "iris", {"kernel": "linear", "max_iter": 3}),
    ("svm", "sine", {"size": 8, "max_iter": 5}),
]


def walk(session):
    """The questions of the first steps, in both languages."""
    step = practice.exercise(session, "en")["first"]
    while step is not None:
        session.open(session.scene | {"step": step}).finish()
        for lang in ("en", "zh"):
            exercise = practice.exercise(session, lang)
            encode(exercise)
            yield from practice._practice(session, lang, False).questions
        step = exercise["target"] if step < 14 else None


@pytest.mark.parametrize(("model", "data", "settings"), SCENES)
def test_every_kind_of_step_can_be_practised(model, data, settings):
    questions = list(walk(at(None, model, data, **settings)))
    assert questions
    for question in questions:
        expected = question.answer
        assert {f"practice.slip.{name}" for name in expected.slips} <= catalogue("en").keys()
        assert question.working
        if not isinstance(expected, Number):
            assert (
                expected.mark(sorted(expected.right)[: 1 if "support" not in question.name else None]).outcome
                == "right"
            )
            continue
        # What the working prints last is what the marker wants.
        result = question.working[-1]["parts"][-1].replace(r"\%", "%")
        assert expected.mark(re.sub(r"\\times 10\^\{(.*)\}", r"e\1", result)).outcome == "right"
        assert expected.mark(repr(expected.value)).outcome == "right"
        assert (
            expected.mark(repr(expected.value + 3 * (expected.scale or 1) + abs(expected.value))).outcome
            != "right"
        )
