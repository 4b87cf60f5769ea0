"""Each printed sheet is solved again here from its text alone, with no code of the library's, and the
printed key must agree."""

import json
import math
import re
import zlib
from collections import Counter
from functools import cache
from itertools import combinations, islice, pairwise

import numpy as np
import pytest

from melonlab.cli import main
from melonlab.errors import MelonError
from melonlab.lab.calls import worksheet
from melonlab.lab.session import Session
from melonlab.teach.homework.batch import Batch
from melonlab.teach.worksheets import problems, topics, written
from melonlab.words import LANGUAGES, catalogue
from melonlab.worked.markdown import to_markdown

SEEDS = range(200)
NUMBER = r"-?\d+(?:\.\d+)?"


@cache
def printed(model, seed):
    """The sheet, and the key's brief answers by their letters."""
    problem = next(problems(model, seed))
    sheet, key = (written(problem, part, model, 1, seed, "en", "zhou") for part in ("sheet", "key"))
    _, *parts = re.split(r"^\(([a-e])\) ", to_markdown(key[:1]).replace("−", "-"), flags=re.MULTILINE)
    return to_markdown(sheet).replace("−", "-"), dict(zip(parts[::2], parts[1::2], strict=True))


def grid(text):
    lines = [line for line in text.splitlines() if line.startswith("|") and "---" not in line]
    return [line[2:-2].split(" | ") for line in lines]


def numbers(text):
    return [float(n) for n in re.findall(NUMBER, re.sub(r"[_^] ?(\{[^}]*\}|\d)", "", text))]


def entropy(items):
    return -sum(n / len(items) * math.log2(n / len(items)) for n in Counter(items).values())


def gini(items):
    return 1 - sum((n / len(items)) ** 2 for n in Counter(items).values())


def left_after(impurity, rows, side):
    groups = [[row[-1] for row in rows if side(row) == way] for way in set(map(side, rows))]
    return sum(len(group) / len(rows) * impurity(group) for group in groups)


def best_of(scored):
    """The (score, ...) with the highest score, which must win clearly."""
    ranked = sorted(scored, key=lambda item: -item[0])
    assert len(ranked) == 1 or ranked[0][0] - ranked[1][0] > 0.019
    return ranked[0]


def candidates(model, rows):
    """(score, feature, test, gain) for each feature that can split."""
    for k in range(3):
        values = sorted({row[k] for row in rows})
        if len(values) < 2:
            continue
        if model == "cart":
            tests = [lambda row, k=k, v=v: row[k] == v for v in (values if len(values) > 2 else values[:1])]
            if values[0].isdigit():
                cuts = [(int(a) + int(b)) / 2 for a, b in pairwise(values)]
                tests = [lambda row, k=k, cut=cut: int(row[k]) <= cut for cut in cuts]
            yield best_of((-left_after(gini, rows, test), k, test, 0) for test in tests)
            continue
        gain = entropy([row[-1] for row in rows]) - left_after(entropy, rows, lambda row, k=k: row[k])
        divisor = entropy([row[k] for row in rows]) if model == "c45" else 1
        yield gain / divisor, k, lambda row, k=k: row[k], gain


def winner(model, rows):
    found = list(candidates(model, rows))
    average = sum(gain for *_, gain in found) / len(found)
    return best_of(c for c in found if model != "c45" or c[3] >= average - 1e-12)


def leaves(model, rows):
    """Each as its rows."""
    if len({row[-1] for row in rows}) == 1:
        return [rows]
    test = winner(model, rows)[2]
    return [
        leaf for way in set(map(test, rows)) for leaf in leaves(model, [r for r in rows if test(r) == way])
    ]


@pytest.mark.parametrize("model", ["id3", "c45", "cart"])
def test_tree_keys(model):
    for seed in SEEDS:
        sheet, key = printed(model, seed)
        names, *rows = (row[1:] for row in grid(sheet))
        impurity = gini if model == "cart" else entropy
        assert numbers(key["a"]) == pytest.approx([impurity([row[-1] for row in rows])], abs=5.1e-4)
        scores = [float(score) for score in re.findall(rf"({NUMBER}) for", key["b"])]
        assert scores == pytest.approx([abs(c[0]) for c in candidates(model, rows)], abs=5.1e-4)
        assert f"splits on {names[winner(model, rows)[1]]}" in key["b"]
        expected = sorted(f"{leaf[0][-1]}: {len(leaf)}" for leaf in leaves(model, rows))
        assert sorted(rule[-1] for rule in grid(key["c"])[1:]) == expected
        new = re.findall(r"= (\w+)", sheet.partition("new row with")[2])
        assert new not in [row[:3] for row in rows]
        while len({row[-1] for row in rows}) > 1:
            test = winner(model, rows)[2]
            rows = [row for row in rows if test(row) == test(new)]
        assert key["d"].strip() == f"The tree predicts {rows[0][-1]}."


def parameters(text):
    return np.array(numbers(" ".join(re.findall(r"begin\{bmatrix\}(.*?)\\end", text))))


def test_network_keys_agree_with_finite_differences():
    for seed in SEEDS:
        sheet, key = printed("mlp", seed)
        *x, y = numbers(re.search(r"one row, with (.*?)Give", sheet)[1])
        rate, theta = float(re.search(rf"\\eta = ({NUMBER})", sheet)[1]), parameters(sheet)
        assert np.allclose(theta * 10, np.round(theta * 10))

        def forward(theta, x=x, y=y, tanh="tanh" in sheet):
            z = theta[:4].reshape(2, 2) @ x + theta[4:6]
            a = np.tanh(z) if tanh else 1 / (1 + np.exp(-z))
            top = theta[6:8] @ a + theta[8]
            out = 1 / (1 + np.exp(-top))
            return [*z, *a, top, out, (out - y) ** 2 / 2]

        gradient = (
            np.array([forward(theta + h)[-1] - forward(theta - h)[-1] for h in 1e-6 * np.eye(9)]) / 2e-6
        )
        assert numbers(key["a"] + key["b"]) == pytest.approx(forward(theta), abs=5.1e-5)
        assert numbers(key["c"]) == pytest.approx(gradient[[8, 4, 5]], abs=5.1e-5)  # a bias's gradient is δ
        assert parameters(key["d"]) == pytest.approx(theta - rate * gradient, abs=5.1e-5)


def test_of_two_hidden_units_that_tie_a_sheet_asks_about_the_first():
    """Or else the page, which printed it, might ask about one and the command line mark the other."""
    questions = {question.id: question for question in Batch("mlp", 974127272445).questions(1)}
    assert questions["delta1"].answer.value == pytest.approx(-questions["delta2"].answer.value, abs=1e-15)
    assert questions["w_hidden"].answer.value == pytest.approx(0.4 - 0.8 * 0.05116, abs=1e-5)


def widest_margin(X, y):
    """Tries every pair and triple of rows as the support vectors, and keeps those that meet KKT."""
    for rows in map(list, (*combinations(range(len(y)), 2), *combinations(range(len(y)), 3))):
        system = np.block([[X[rows] @ X[rows].T, np.ones((len(rows), 1))], [np.ones(len(rows)), 0]])
        if abs(np.linalg.det(system)) > 1e-6:
            *beta, b = np.linalg.solve(system, [*y[rows], 0])
            w, alpha = beta @ X[rows], beta * y[rows]
            if alpha.min() > 1e-9 and (y * (X @ w + b)).min() > 1 - 1e-9:
                yield rows, w, b, alpha


def test_svm_keys():
    clipped = 0
    for seed in SEEDS:
        sheet, key = printed("svm", seed)
        _, points, signs, _, alphas = (row[1:] for row in grid(sheet))
        X, y = np.array([numbers(point) for point in points]), np.array(signs, dtype=float)
        [(rows, w, b, alpha)] = widest_margin(X, y)
        assert np.isclose(y * (X @ w + b), 1).sum() == len(rows)  # no other row lies on the margin
        assert numbers(key["a"]) == [row + 1 for row in rows]
        assert numbers(key["b"]) == pytest.approx([*w, b, *alpha], abs=1e-9)  # short enough to print exactly
        assert numbers(key["c"])[-1] == pytest.approx(2 / math.hypot(*w), abs=5.1e-4)

        C, b, i, _, j, _ = numbers(re.search(r"margin is soft.*", sheet)[0])
        i, j, alpha = int(i) - 1, int(j) - 1, np.array(alphas, dtype=float)
        assert abs(alpha @ y) < 1e-12
        E = X @ X.T @ (alpha * y) + b - y
        eta = np.square(X[i] - X[j]).sum()
        peak = alpha[j] + y[j] * (E[i] - E[j]) / eta
        assert np.delete(numbers(key["d"]), 3) == pytest.approx([E[i], E[j], eta, peak], abs=1e-9)
        steps = [k / 2000 for k in range(round(2000 * C) + 1)]
        allowed = [a for a in steps if -1e-9 <= alpha[i] + y[i] * y[j] * (alpha[j] - a) <= C + 1e-9]
        new = min(allowed, key=lambda a: abs(a - peak))
        expected = [allowed[0], allowed[-1], 2, new, 1, alpha[i] + y[i] * y[j] * (alpha[j] - new)]
        assert numbers(key["e"]) == pytest.approx(expected, abs=1e-9)
        clipped += abs(new - peak) > 1e-9
    assert 20 < clipped < len(SEEDS) - 20


@pytest.mark.parametrize("model", topics().words)
def test_variants_differ_and_more_of_them_change_none(model):
    def sheets(count):
        drawn = islice(problems(model, 7), count)
        return [to_markdown(written(p, "sheet", model, 1, 7, "zh", "li")) for p in drawn]

    assert len(set(many := sheets(20))) == 20
    assert sheets(2) == many[:2]


def command(capsys, *words, status=0):
    assert main(["worksheet", *words]) == status
    return capsys.readouterr()


@pytest.mark.parametrize("paper", ["markdown", "latex"])
def test_the_command_and_the_page_agree_and_only_the_key_has_the_seed(capsys, tmp_path, paper):
    words = ["--model", "svm", "--seed", "918273645", "--variants", "2", "--lang", "zh", "--format", paper]
    sheet, key = command(capsys, *words), command(capsys, *words, "--key").out
    assert "918273645" in key
    assert "918273645" not in sheet.out + sheet.err
    assert command(capsys, *words, "--key", str(tmp_path / "key")).out == sheet.out
    assert (tmp_path / "key").read_text("utf-8") == key
    session = Session().open({})
    for part, text in (("sheet", sheet.out), ("key", key)):
        assert [*worksheet.text(session, "svm", "918273645", "2", part, "zh", paper)][-1] == text


def test_the_default_seed_is_random_and_is_not_lost(capsys):
    first, second = command(capsys), command(capsys)
    assert first.out != second.out
    assert command(capsys, "--seed", first.err.split()[-1]).out == first.out
    key = command(capsys, "--format", "csv", "--key")
    assert command(capsys, "--format", "csv", "--key", "--seed", key.err.split()[-1]).out == key.out


@pytest.mark.parametrize(
    "words",
    [("--seed", "-1"), ("--seed", "x"), ("--variants", "0"), ("--variants", "301"), ("--key=a", "-oa")],
)
def test_bad_options_get_one_line(capsys, words):
    said = command(capsys, *words, status=1)
    assert (said.out, said.err.count("\n")) == ("", 1)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_sheets_and_keys_carry_the_batch_mark_in_every_form(lang):
    session, order = Session().open({}), {"model": "cart", "seed": "918273645", "variants": "2"}
    mark = worksheet.order(session, **order)["mark"]
    for part in ("sheet", "key"):
        *_, pages = worksheet.pages(session, **order, part=part, lang=lang)
        assert [mark in repr(documents[0].title) for documents in pages] == [True, True]
        for paper in ("markdown", "latex"):
            *_, text = worksheet.text(session, **order, part=part, lang=lang, paper=paper)
            assert text.count(mark) == (4 if paper == "latex" else 2)  # which heads later pages too


def test_a_mark_tells_batches_apart_and_nothing_of_the_seed():
    marks = [
        worksheet.order(Session(), model, str(seed), "1")["mark"]
        for model in topics().words
        for seed in range(40)
    ]
    assert len(set(marks)) == len(marks)
    assert all(re.fullmatch("[A-Z]{5}", mark) for mark in marks)
    assert worksheet.order(Session(), "id3", " 0 ", "300")["mark"] == marks[0]


@pytest.mark.parametrize("wrong", [{"variants": "0"}, {"variants": "many"}, {"seed": "-1"}, {"model": "oak"}])
def test_a_bad_order_names_a_setting_that_has_a_label(wrong):
    with pytest.raises(MelonError) as raised:
        worksheet.order(Session(), **{"model": "id3", "seed": "1", "variants": "1"} | wrong)
    assert [raised.value.notice["values"]["setting"]] == [*wrong]
    assert all(f"param.{name}" in catalogue(lang) for name in wrong for lang in LANGUAGES)


RELEASED = {"id3": 1906051926, "c45": 377658067, "cart": 2372480792, "mlp": 3896495536, "svm": 98768260}


@pytest.mark.parametrize("model", RELEASED)
def test_a_seed_gives_the_problems_that_it_gave_when_released(model):
    """Or sheets that were handed out could not be marked. The checksums were made with format 2's release."""
    drawn = [problem.identity for problem in islice(problems(model, 42), 5)]
    assert zlib.crc32(json.dumps(drawn, default=sorted).encode()) == RELEASED[model]
