"""Students are simulated: they work their sheets by hand, rounding every number on the way."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from melonlab.teach.homework.answers import EARNS, mark_answers
from melonlab.teach.homework.batch import Batch
from melonlab.teach.marking import Choice, Number, Selection
from melonlab.teach.worksheets import topics
from melonlab.teach.worksheets.answers import answer_text

VARIANTS = range(1, 51)


@cache
def batch_of(model):
    return Batch(model, 20_270_102)


def key_of(model, variant):
    return {question.id: answer_text(question) for question in batch_of(model).questions(variant)}


def results(model, variant, answers):
    marks = mark_answers(batch_of(model), variant, {id: str(text) for id, text in answers.items()})
    return {id: mark.slip or mark.result for id, mark in marks.items()}


def tree_by_hand(problem, r, log=math.log2):
    rows = [(*row, label) for row, label in zip(problem.rows, problem.labels, strict=True)]

    def impurity(items):
        shares = [r(n / len(items)) for n in Counter(items).values()]
        if problem.model == "cart":
            return r(1 - sum(r(p * p) for p in shares))
        return r(-sum(r(p * r(log(p))) for p in shares))

    def left(side):
        groups = [[row[-1] for row in rows if side(row) == way] for way in set(map(side, rows))]
        return r(sum(r(len(group) / 10 * impurity(group)) for group in groups))

    whole = impurity(problem.labels)
    answers = {"gini" if problem.model == "cart" else "entropy": whole}
    for k in range(3):
        values = sorted({row[k] for row in rows})
        if problem.model == "cart":
            tests = [lambda row, k=k, v=v: row[k] == v for v in values]
            if k == 2:
                tests = [lambda row, cut=(a + b) / 2: row[2] <= cut for a, b in pairwise(values)]
            answers[f"gini{k + 1}"] = min(map(left, tests))
            continue
        gain = answers[f"gain{k + 1}"] = r(whole - left(lambda row, k=k: row[k]))
        if problem.model == "c45":
            intrinsic = answers[f"iv{k + 1}"] = impurity([row[k] for row in rows])
            answers[f"ratio{k + 1}"] = r(gain / intrinsic)
    return answers


def network_by_hand(problem, r, bias=1):
    (hidden, output), y, rate = problem.facts.layers, problem.facts.y[0], problem.facts.state.rate
    x, tanh = hidden.a_in, hidden.activation == "tanh"

    def sigmoid(z):
        return r(1 / (1 + r(math.exp(-z))))

    z = [r(W @ x + bias * b) for W, b in zip(hidden.W, hidden.b, strict=True)]
    a = [r(math.tanh(each)) if tanh else sigmoid(each) for each in z]
    top = r(r(output.W[0, 0] * a[0]) + r(output.W[0, 1] * a[1]) + output.b[0])
    out = sigmoid(top)
    above = r((out - y) * r(out * (1 - out)))
    slopes = [r(1 - each**2 if tanh else each * (1 - each)) for each in a]
    deltas = [r(r(output.W[0, k] * above) * slopes[k]) for k in range(2)]
    # The sheet names the weight of each layer that moves furthest.
    j, k, i = (abs(values).argmax() for values in (hidden.a, problem.facts.back[0].delta, x))
    answers = {"z1": z[0], "z2": z[1], "a1": a[0], "a2": a[1], "z_out": top, "y_hat": out}
    answers |= {
        "loss": r(r((out - y) ** 2) / 2),
        "delta_out": above,
        "delta1": deltas[0],
        "delta2": deltas[1],
    }
    answers["w_out"] = r(output.W[0, j] - r(rate * r(above * a[j])))
    return answers | {"w_hidden": r(hidden.W[k, i] - r(rate * r(deltas[k] * x[i])))}


def svm_by_hand(problem, r, sign=1):
    update, w = problem.update, [r(each) for each in problem.solution.w]
    one, two = update.first, update.second
    E = [
        r(sum(v.alpha * v.sign * v.x @ u.x for v in update.listed) + update.old_b - u.sign)
        for u in (one, two)
    ]
    eta = sum((one.x - two.x) ** 2)
    peak = r(two.alpha + sign * two.sign * r((E[0] - E[1]) / eta))
    new = r(min(update.high, max(update.low, peak)))
    answers = {"w1": w[0], "w2": w[1], "margin": r(2 / r(math.hypot(*w))), "error1": E[0], "error2": E[1]}
    answers |= {f"alpha{k}": r(v.alpha) for k, v in enumerate(problem.solution.listed, 1)}
    answers |= {"eta": eta, "unclipped": peak, "low": r(update.low), "high": r(update.high), "new2": new}
    return answers | {"new1": r(one.alpha + one.sign * two.sign * (two.alpha - new))}


def regression_by_hand(problem, r, short_cut=False):
    def error(rows):
        y = [value for _, value in rows]
        mean = r(sum(y) / len(y))
        if short_cut:
            return r(sum(value**2 for value in y) - len(y) * r(mean**2))
        return r(sum(r((value - mean) ** 2) for value in y))

    def splits(rows):
        tests = [lambda x, cut=cut: x[0] <= cut for cut in (3, 5, 7)] + [lambda x: x[1] == rows[0][0][1]]
        ways = ([[row for row in rows if test(row[0]) == side] for side in (True, False)] for test in tests)
        return [way for way in ways if all(way)] or [[rows]]

    def left(way):
        return sum(map(error, way))

    rows = [*zip(problem.rows, problem.y.tolist(), strict=True)]
    answers = {"mean": r(problem.y.mean()), "error": error(rows)}
    answers |= {f"split{k}": left(way) for k, way in enumerate(splits(rows), 1)}
    return answers | {"tree_error": sum(min(map(left, splits(side))) for side in min(splits(rows), key=left))}


def pruning_by_hand(problem, r, short_cut=False):
    def cost(t):
        counts = problem.steps.node(problem.steps.history.unpruned, t - 1).part.counts
        p, q = (r(count / sum(counts)) for count in counts)
        return r(sum(counts) * r(2 * p * q if short_cut else 1 - r(p * p) - r(q * q)))

    below = {1: (4, 5, 6, 7), 2: (4, 5), 3: (6, 7)}
    return {f"g{t}": r((cost(t) - sum(map(cost, ks))) / (len(ks) - 1)) for t, ks in below.items()}


BY_HAND = dict.fromkeys(["id3", "c45", "cart"], tree_by_hand) | {"mlp": network_by_hand, "svm": svm_by_hand}
BY_HAND |= {"regression": regression_by_hand, "pruning": pruning_by_hand}
WAYS = [(model, {}) for model in topics().words] + [
    (m, {"short_cut": True}) for m in ("regression", "pruning")
]


def worked(model, variant, places, **slip):
    answers = BY_HAND[model](batch_of(model).problem(variant), lambda x: round(float(x), places), **slip)
    return {id: f"{value:.{places}f}" for id, value in answers.items()}


def places_of(model):
    return 4 if model == "mlp" else 3


@pytest.mark.parametrize(("model", "way"), WAYS)
def test_honest_working_to_the_places_asked_for_always_earns_the_mark(model, way):
    asked = "four" if model == "mlp" else "three"
    assert f"to {asked} decimal places" in str(batch_of(model).problem(1).statement(batch_of(model).writer))
    for variant in VARIANTS:
        careful = worked(model, variant, places_of(model), **way)
        shortened = {id: f"{float(text):.2f}" for id, text in careful.items() if not id.startswith("w_")}
        for answers in (careful, worked(model, variant, places_of(model) + 1, **way), shortened):
            assert set(results(model, variant, answers).values()) == {"right"}, (variant, answers)
            for id, text in answers.items():  # nor does it rest on her having shown the steps before
                assert results(model, variant, {id: text}) == {id: "right"}, (variant, text)


@pytest.mark.parametrize("model", topics().words)
def test_an_answer_that_is_a_twentieth_out_earns_nothing(model):
    least = {"mlp": 0.01, "regression": 1, "pruning": 1}.get(model, 0.1)
    for variant in VARIANTS[:15]:
        for id, text in worked(model, variant, 6).items():
            if abs(float(text)) >= least:
                assert results(model, variant, {id: f"{1.05 * float(text):.4f}"})[id] not in EARNS, id


@pytest.mark.parametrize("model", topics().words)
def test_the_key_earns_every_mark_and_no_known_slip_earns_one(model):
    slips = 0
    for variant in VARIANTS[:30]:
        key, questions = key_of(model, variant), batch_of(model).questions(variant)
        assert [*key] == batch_of(model).ids
        assert set(results(model, variant, key).values()) == {"right"}
        for question in (q for q in questions if isinstance(q.answer, Number)):
            for name, value in question.answer.telling_slips.items():
                found = results(model, variant, key | {question.id: f"{value:.4f}"})[question.id]
                is_shared = len(question.answer.alike(name)) > 1  # then neither may be named
                assert found in question.answer.slips or (is_shared and found == "wrong"), (variant, name)
                slips += 1
    assert slips > 60


@pytest.mark.parametrize("model", topics().words)
def test_right_answers_follow_from_right_answers(model):
    for variant in VARIANTS[:15]:
        right = {}
        for question in batch_of(model).questions(variant):
            answer, follows = question.answer, question.follows
            if isinstance(answer, Choice | Selection):
                right[question.id] = min(answer.right) if isinstance(answer, Choice) else answer.right
            else:
                right[question.id] = answer.value
            if follows:
                found = follows.rule(*(right[need] for need in follows.needs))
                for value in found if isinstance(found, set) else [found]:
                    assert value == pytest.approx(right[question.id], abs=1e-6)


@pytest.mark.parametrize("model", topics().words)
def test_a_fixed_guess_earns_only_what_happens_to_be_that_number(model):
    for guess in (0, 0.1, 0.5, 1, 2, 999):
        earned = asked = 0
        for variant in VARIANTS[:30]:
            numbers = {
                q.id: q.answer for q in batch_of(model).questions(variant) if isinstance(q.answer, Number)
            }
            found = results(model, variant, dict.fromkeys(numbers, guess))
            lucky = [numbers[id] for id in found if found[id] in EARNS]
            assert all(abs(answer.value - guess) <= answer.tolerance + 0.005 for answer in lucky)
            earned, asked = earned + len(lucky), asked + len(numbers)
        assert earned < 0.2 * asked, guess


@pytest.mark.parametrize(
    ("model", "slip", "lost"),
    [
        ("mlp", {"bias": 0}, {"z1": "no_bias", "z2": "no_bias"}),
        ("svm", {"sign": -1}, {"unclipped": "sign"}),
    ],
)
def test_one_slip_costs_one_mark_however_far_it_carries(model, slip, lost):
    followed = 0
    for variant in VARIANTS:
        found = results(model, variant, worked(model, variant, 4, **slip))
        assert {id for id, result in found.items() if result not in EARNS} == set(lost), variant
        followed += "followed" in found.values()
    assert found.items() >= lost.items()
    assert followed > len(VARIANTS) / 2


def test_a_slip_that_rounds_like_the_answer_is_named_if_she_makes_it_elsewhere():
    told = 0
    for variant in VARIANTS:
        gains = {q.id: q.answer for q in batch_of("id3").questions(variant) if q.id.startswith("gain")}
        slipped = {id: f"{answer.slips['unweighted']:.2f}" for id, answer in gains.items()}
        alone = {id: results("id3", variant, {id: text})[id] for id, text in slipped.items()}
        together = results("id3", variant, key_of("id3", variant) | slipped)
        for id in (id for id in gains if alone[id] == "right" and "unweighted" in alone.values()):
            if "unweighted" in gains[id].telling_slips:
                is_right = abs(float(slipped[id]) - gains[id].value) <= gains[id].tolerance
                assert together[id] == ("right" if is_right else "unweighted"), (variant, id)
                told += not is_right
    assert told


def test_one_slip_alone_is_told_at_two_places():
    gain = next(q.answer for q in batch_of("id3").questions(23) if q.id == "gain2")
    assert (f"{gain.value:.2f}", f"{gain.slips['unweighted']:.2f}") == ("0.26", "0.24")
    assert results("id3", 23, {"gain2": "0.24"}) == {"gain2": "unweighted"}


def test_zeros_in_the_last_blanks_do_not_follow_from_each_other():
    idlers = 0
    for variant in VARIANTS[:15]:
        asked = {q.id: q.answer for q in batch_of("mlp").questions(variant)}
        idle = dict.fromkeys(["delta_out", "delta1", "delta2"], 0)
        idle |= {id: asked[id].slips["unchanged"] for id in ("w_out", "w_hidden")}
        found = results("mlp", variant, key_of("mlp", variant) | idle)
        if found["delta_out"] == found["delta1"] == found["delta2"] == "wrong":  # not near an answer or slip
            assert "followed" not in found.values()
            idlers += 1
    assert idlers > 2


def test_copying_the_old_weight_earns_nothing():
    for variant in VARIANTS:
        for question in batch_of("mlp").questions(variant)[-2:]:
            old = question.answer.slips["unchanged"]
            found = results("mlp", variant, key_of("mlp", variant) | {question.id: f"{old:g}"})
            assert found[question.id] == "unchanged"


def test_natural_logarithms_are_named_and_the_ratios_still_count():
    for variant in VARIANTS:
        found = results("c45", variant, worked("c45", variant, 3, log=math.log))
        assert [found[id] for id in ("entropy", "iv1", "iv2", "iv3")] == ["ln"] * 4
        assert {found[f"ratio{k}"] for k in (1, 2, 3)} <= set(EARNS)


def leaf_counts(rows, features):
    """Of every tree that ID3 might grow, by brute force. ``features`` may split this node."""
    if len({row[-1] for row in rows}) == 1:
        return {1}

    def parts(k):
        return [[row for row in rows if row[k] == value] for value in {row[k] for row in rows}]

    def left(k):
        counts = ((n, len(part)) for part in parts(k) for n in Counter(row[-1] for row in part).values())
        return round(-sum(n * math.log2(n / size) for n, size in counts), 9)

    usable, found = [k for k in features if len(parts(k)) > 1], set()
    for k in (k for k in usable if left(k) == min(map(left, usable))):
        totals = {0}
        for part in parts(k):
            totals = {total + more for total in totals for more in leaf_counts(part, range(3))}
        found |= totals
    return found


def test_her_own_gains_choose_the_root_and_her_own_root_grows_the_tree():
    for variant in VARIANTS[:25]:
        key, problem = key_of("id3", variant), batch_of("id3").problem(variant)
        root = next(q for q in batch_of("id3").questions(variant) if q.id == "root")
        other = (min(root.answer.right) + 1) % 3
        hers = key | {f"gain{other + 1}": "0.987", "root": "ABC"[other]}
        assert results("id3", variant, hers)["root"] == "followed"
        assert results("id3", variant, key | {"root": "ABC"[other]})["root"] not in EARNS
        rows = [(*row, label) for row, label in zip(problem.rows, problem.labels, strict=True)]
        earning = {
            n for n in range(1, 11) if results("id3", variant, hers | {"leaves": n})["leaves"] in EARNS
        }
        assert earning == leaf_counts(rows, [other]) | {int(key["leaves"])}


def test_a_margin_held_by_the_wrong_two_rows_loses_only_that_mark():
    for variant in VARIANTS[:25]:
        rows = batch_of("svm").problem(variant).rows
        plus, minus = (next(v for v in rows if v.sign == sign) for sign in (1, -1))
        w = 2 * (plus.x - minus.x) / sum((plus.x - minus.x) ** 2)
        hers = {"w1": w[0], "w2": w[1], "bias": 1 - w @ plus.x, "margin": math.dist(plus.x, minus.x)}
        hers |= {"alpha1": w @ w / 2, "alpha2": w @ w / 2, "support": f"{plus.row + 1}, {minus.row + 1}"}
        found = results("svm", variant, hers)
        assert [id for id in found if found[id] not in EARNS] == ["support"]


@pytest.mark.parametrize(
    "answers", [{"gain1": "1", "iv1": "0", "ratio1": "5"}, {"gain1": "1e300", "iv1": "1e-300", "ratio1": "5"}]
)
def test_nothing_follows_from_nonsense(answers):
    assert results("c45", 1, answers)["ratio1"] == "wrong"
