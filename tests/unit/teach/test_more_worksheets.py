"""Regression, pruning and the lecturer's own table. Each sheet is solved again from its printed text."""

import csv
import re
from collections import Counter
from itertools import islice

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from melonlab.cli import main
from melonlab.data.read import read_file
from melonlab.data.table import Column, Table
from melonlab.errors import MelonError
from melonlab.lab.calls import homework, worksheet
from melonlab.lab.session import Session
from melonlab.teach.homework.batch import Batch
from melonlab.teach.marking import Typed
from melonlab.teach.worksheets import batch_mark, problems, topics, writer_for, written
from melonlab.teach.worksheets.answers import answer_text
from melonlab.teach.worksheets.own_table import OwnTable
from melonlab.worked.markdown import to_markdown
from unit.teach.test_worksheets import candidates, gini, grid, leaves, winner


def sheets(model, count, table=None):
    """Each one's text, and its questions by id."""
    for problem in islice(problems(model, 7, table), count):
        text = to_markdown(written(problem, "sheet", model, 1, 7, "en", "zhou", table))
        yield text, {question.id: question for question in problem.questions(writer_for(model, "en", "zhou"))}


def value(question):
    return pytest.approx(question.answer.value)


def slip(question, number):
    return question.answer.settle(Typed(round(number, 3), 0.001)).slip


def squared_error(y):
    return float(np.var(y) * len(y))


def test_regression_keys_are_scikit_learns():
    for text, asked in sheets("regression", 30):
        _, *rows = grid(text)
        number, category = re.search(r"new row with \w+ = (\d), \w+ = (\w+)", text).groups()
        X = np.array([[int(row[1]), row[2] == rows[0][2]] for row in [*rows, [0, number, category]]])
        y, X, new = np.array([float(row[3]) for row in rows]), X[:-1], X[-1:]
        sides = [*(X[:, 0] <= cut for cut in (3, 5, 7)), X[:, 1] == 1]
        errors = [squared_error(y[side]) + squared_error(y[~side]) for side in sides]
        assert [y.mean(), squared_error(y)] == [value(asked["mean"]), value(asked["error"])]
        assert errors == [value(asked[f"split{k}"]) for k in (1, 2, 3, 4)]
        assert asked["root"].answer.right == {np.argmin(errors)}
        assert sorted(errors)[1] - min(errors) > 2 * asked["split1"].answer.tolerance
        assert slip(asked["error"], np.var(y)) == "averaged"
        # From any root of hers, each side is a stump.
        for root, side in enumerate(sides):
            stumps = [DecisionTreeRegressor(max_depth=1).fit(X[s], y[s]) for s in (side, ~side)]
            left = sum(
                ((t.predict(X[s]) - y[s]) ** 2).sum() for t, s in zip(stumps, (side, ~side), strict=True)
            )
            assert all(each == pytest.approx(left) for each in asked["tree_error"].follows.rule(root))
        tree = DecisionTreeRegressor(max_depth=2).fit(X, y)
        assert ((tree.predict(X) - y) ** 2).sum() == value(asked["tree_error"])
        assert tree.predict(new)[0] == value(asked["prediction"])


def test_pruning_keys_by_trying_every_subtree():
    answers = Counter()
    for text, asked in sheets("pruning", 40):
        nodes, (names, *held) = grid(text)[1:8], grid(text)[8:]
        path = {int(n): dict(re.findall(r"(\w+) = (\w+)", where)) for n, where, _ in nodes}
        labels = {
            int(n): [k for k, c in re.findall(r"(\w+): (\d+)", mix) for _ in range(int(c))]
            for n, _, mix in nodes
        }
        held = [dict(zip(names, row, strict=True)) for row in held]

        def accuracy(kept, held=held, path=path, labels=labels, target=names[-1]):
            reached = (next(t for t in kept if path[t].items() <= row.items()) for row in held)
            predicted = (Counter(labels[t]).most_common(1)[0][0] for t in reached)
            return np.mean([label == row[target] for label, row in zip(predicted, held, strict=True)])

        kept = {4, 5, 6, 7}
        assert accuracy(kept) == value(asked["accuracy"])
        for t in (2, 3):
            cut = kept - {2 * t, 2 * t + 1} | {t}
            assert accuracy(cut) == value(asked[f"accuracy{t}"])
            assert accuracy(cut) != accuracy(kept)
            assert answer_text(asked[f"prune{t}"]).startswith("Prune") == (accuracy(cut) > accuracy(kept))
            kept = max(kept, cut, key=accuracy)

        cost = {t: len(labels[t]) * gini(labels[t]) for t in labels}
        below = {1: (4, 5, 6, 7), 2: (4, 5), 3: (6, 7)}
        g = [(cost[t] - sum(cost[k] for k in ks)) / (len(ks) - 1) for t, ks in below.items()]
        assert g == [value(asked[f"g{t}"]) for t in below]
        assert asked["weakest"].answer.right == {np.argmin(g)}
        assert sorted(g)[1] - min(g) > 0.3
        assert slip(asked["g1"], -g[0]) == "sign"
        alpha = float(re.search(r"alpha = ([\d.]+)", text)[1])
        subtrees = [(1,), (2, 3), (2, 6, 7), (4, 5, 3), (4, 5, 6, 7)]
        best = len(min(subtrees, key=lambda ts: sum(cost[t] + alpha for t in ts)))
        assert best == value(asked["leaves"])
        assert asked["leaves"].follows.rule(*g) == {best}
        answers.update((id, answer_text(asked[id])) for id in ("prune2", "prune3", "weakest", "leaves"))
    assert max(answers.values()) < 30  # no one guess serves
    assert all(answers["weakest", f"Node {t}"] >= 5 for t in (1, 2, 3))


def patients(rows=300, seed=0):
    random = np.random.default_rng(seed)
    age, ward = random.integers(18, 90, rows), random.choice(list("PQRSTU"), rows)
    fever, cough = (random.choice(["mild", "none", "severe", None], rows) for _ in range(2))
    outcome = np.where(
        random.random(rows) < 0.2, "moved", np.where((age > 60) ^ (fever == "none"), "kept", "home")
    )
    cells = {
        "id": map(str, range(rows)),
        "ward": ward.tolist(),
        "fever": fever,
        "cough": cough,
        "outcome": outcome.tolist(),
    }
    return Table((Column.numeric("age", age), *(Column.nominal(*item) for item in cells.items())))


def own(table):
    return OwnTable.of(Session(table).open({}).experiment)


@pytest.mark.parametrize("model", ["id3", "c45", "cart"])
def test_a_lecturers_rows_are_sampled_and_solved(model):
    table, headings = patients(), set()
    for text, asked in sheets(model, 15, own(table)):
        names, *rows = (row[1:] for row in grid(text))
        cells = {name: table[name].cells() for name in names}
        if "age" in names:
            low, middle = map(float, re.search(r"low up to (\d+), middle up to (\d+)", text).groups())
            cells["age"] = np.select([cells["age"] <= low, cells["age"] <= middle], ["low", "middle"], "high")
        assert Counter(map(tuple, rows)) <= Counter(zip(*cells.values(), strict=True))
        score = {"id3": "gain", "c45": "ratio", "cart": "gini"}[model]
        assert [abs(c[0]) for c in candidates(model, rows)] == [
            value(asked[f"{score}{k}"]) for k in (1, 2, 3)
        ]
        assert answer_text(asked["root"]) == names[winner(model, rows)[1]]
        assert len(leaves(model, rows)) == value(asked["leaves"])
        new = re.findall(r"= (\w+)", text.partition("new row with")[2])
        while len({row[-1] for row in rows}) > 1:
            test = winner(model, rows)[2]
            rows = [row for row in rows if test(row) == test(new)]
        assert answer_text(asked["prediction"]) == rows[0][-1]
        assert [*asked] == [*next(sheets(model, 1))[1]]
        headings.add(tuple(names))
    assert len(headings) > 2
    assert not any("id" in names for names in headings)


def test_the_batch_mark_tells_tables_and_topics_apart():
    tables = [None, own(patients()), own(patients(seed=1)), own(patients().take(range(299)))]
    assert len({batch_mark("id3", 7, table) for table in tables}) == 4
    assert batch_mark("id3", 7, own(patients())) == batch_mark("id3", 7, tables[1])
    marks = [batch_mark(model, seed) for model in topics().words for seed in range(4)]
    assert len(set(marks)) == len(marks)


def refusal(table, model="id3"):
    with pytest.raises(MelonError) as error:
        Batch(model, 7, table=own(table)).problem(300)
    return error.value.code


def test_a_table_that_cannot_give_enough_says_so():
    def coded(*rows):
        return Table(
            tuple(
                Column.nominal(name, cells)
                for name, cells in zip("abcy", zip(*rows, strict=True), strict=True)
            )
        )

    assert refusal(patients(9)) == "table_too_small"
    assert refusal(patients().select(["id", "age", "ward", "outcome"])) == "table_too_small"
    assert refusal(coded(*["000n", "111y"] * 10)) == "table_unfit"
    assert refusal(coded(*["000n", "001n", "010n", "100n", "110y", "111y"] * 2)) == "table_exhausted"
    assert refusal(patients(), "svm") == "topic_takes_no_table"


def saved(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return str(path)


def stored(path, table):
    return saved(path, [table.names, *zip(*(column.texts() for column in table.columns), strict=True)])


def answered(capsys, path, order, variants):
    """A file in which each variant's student gives the key's answers."""
    assert main(["worksheet", *order, "--variants", str(variants), "--format", "csv", "--key"]) == 0
    _, *key = csv.reader(capsys.readouterr().out.splitlines())
    rows = [[f"s{variant}", variant, question, answer] for variant, question, answer, *_ in key]
    return saved(path, [["student", "variant", "question", "answer"], *rows])


def test_marking_needs_the_same_table_and_notices_another(capsys, tmp_path):
    hers, other = (
        stored(tmp_path / "a.csv", patients()),
        stored(tmp_path / "b.csv", patients().take(range(299))),
    )
    order = ["--model", "id3", "--seed", "7"]
    answers = answered(capsys, tmp_path / "answers.csv", [*order, "--table", hers], 6)
    for table in (["--table", hers], ["--table", other], ["--table", hers, "--ignored", "id,age"], []):
        assert main(["mark", answers, *order, *table]) == 0
        said, same = capsys.readouterr(), table == ["--table", hers]
        assert ({row["score"] for row in csv.DictReader(said.out.splitlines())} == {"100"}) == same
        assert ("topic or table" in said.err) != same
    assert main(["worksheet", "--table", hers, "-o", hers]) == main(["worksheet", "--target", "age"]) == 1

    session = Session(read_file(tmp_path / "a.csv").table).open({"model": "svm"})
    marking = {"model": "id3", "seed": "7", "variants": "", "students": [], "corrections": [], "lang": "en"}
    marking |= {"notation": "zhou", "table": worksheet.table_id(session)}
    *_, last = homework.mark(session, (tmp_path / "answers.csv").read_bytes(), marking)
    assert [student["score"] for student in last["marked"]["students"]] == [100] * 6
    with pytest.raises(MelonError, match="with “outcome” as the class"):
        next(homework.mark(Session(patients(seed=1)).open({}), b"", marking))


def test_a_variant_beyond_a_small_tables_last_is_unknown(capsys, tmp_path):
    rows = [["a", "b", "c", "y"], *["pppn", "ppqn", "pqpn", "qppn", "qqpy", "qqqy"] * 2]
    order = ["--seed", "7", "--table", saved(tmp_path / "small.csv", rows)]
    answers = answered(capsys, tmp_path / "answers.csv", order, 2)
    with (tmp_path / "answers.csv").open("a") as file:
        file.write("late,250,entropy,1\n")
    assert main(["mark", answers, *order]) == 0
    assert [row["score"] for row in csv.DictReader(capsys.readouterr().out.splitlines())] == [
        "100",
        "100",
        "",
    ]
