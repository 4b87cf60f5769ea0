"""The built-in lessons: every page can be written and marked, and its claims are true of its scene."""

import json
import math
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from melonlab.errors import MelonError
from melonlab.families.tree.calls import class_mix
from melonlab.lab.calls import books, lessons
from melonlab.lab.links import read_fields
from melonlab.lab.quantities import measure_of, vocabulary
from melonlab.lab.session import Session
from melonlab.registry import FAMILIES
from melonlab.teach.lessons.files import read_scene
from melonlab.teach.lessons.library import FILES, FOLDER, book_entries, find_lesson, find_page
from melonlab.teach.lessons.prose import mentions_on
from melonlab.teach.lessons.text import read_mention
from melonlab.words import LANGUAGES

PAGES = [(name, number + 1) for name in FILES for number in range(len(find_lesson(name).pages))]
QUESTIONS = [place for place in PAGES if not find_page(*place).exercise]


def fitted(fields):
    return Session().open(read_fields({"typed": fields})).finish()


@cache
def session_of(name, number, change=""):
    """``change`` is laid over the page's scene; "tried" stands for the page's own."""
    over = find_page(name, number).tried if change == "tried" else read_scene(change)
    return fitted({"lesson": name, "page": str(number)} | over)


def value(name, number, quantity, change=""):
    return measure_of(session_of(name, number, change))(read_mention(quantity))


def test_the_courses_are_complete():
    courses = [entry["course"] for entry in lessons.contents(Session(), "en")]
    assert courses == ["tree"] * 9 + ["neural"] * 7 + ["svm"] * 5 + ["closing"]


def test_a_lesson_of_each_course_ends_in_an_exercise():
    ends = {
        name: lessons.page(session_of(name, at), name, at, "en") for name, at in set(PAGES) - set(QUESTIONS)
    }
    assert {name: page["exercise"] for name, page in ends.items() if page["number"] == page["pages"]} == {
        "entropy": "entropy",
        "backpropagation": "backprop",
        "kernels": "kernel_matrix",
    }


def test_an_unknown_exercise_is_a_mistake_on_its_page():
    text = 'title = "T"\nscene = "data=weather"\n[[page]]\ntitle = "P"\ntext = "x"\nexercise = "enthropy"'
    opened = lessons.open_file(Session(), text.encode())
    assert (opened["mistake"]["key"], opened["page"]) == ("error.no_exercise", 1)


@pytest.mark.parametrize("name", FILES)
def test_a_lesson_passes_the_checks_on_anyone_elses(name):
    assert lessons.open_file(Session(), FILES[name].read_bytes())["mistake"] is None
    assert 3 <= sum(lesson == name for lesson, _ in QUESTIONS) <= 5


@pytest.mark.parametrize(("name", "number"), PAGES)
def test_a_page_is_whole_in_every_language_before_and_after_trying(name, number):
    page = find_page(name, number)
    for change in ("", "tried"):
        session, values = session_of(name, number, change), []
        for lang in LANGUAGES:
            assert page.exercise or page.wordings[lang].keys() >= {"try", "question", "hint", "why"}
            written = lessons.page(session, name, number, lang)
            assert (written["missing"], written["elsewhere"]) == ([], False)
            assert not re.search(r"\{\{|\*\*|\$", json.dumps(written | {"tried": None}))
            values.append({measure_of(session)(mention) for mention in mentions_on(page, lang)})
        assert all(found == values[0] for found in values), "the languages quote different numbers"
    assert len({len(words.get("choices", [])) for words in page.wordings.values()}) == 1
    if page.tried:
        assert session_of(name, number, "tried").scene != session_of(name, number).scene


# Worked out from the numbers in each question, as a student would.
BY_HAND = {
    ("parts-of-a-tree", 1): 2 + 1 + 2,
    ("smo", 5): 0.5 * 1 + 0.5 * 2 - 2,
    ("entropy", 2): -0.2 * math.log2(0.2) - 0.8 * math.log2(0.8),
    ("entropy", 3): (7 * 0.863 + 6) / 17,
    ("gain", 1): 0.764 - 0.306,
    ("gain-ratio", 2): 0.458 / 1.352,
    ("cart", 1): 1 - 0.6**2 - 0.4**2,
    ("cart", 2): 3 / 9 * 0.444 + 6 / 9 * 0.278,
    ("numbers-and-gaps", 1): (0.3 + 0.4) / 2,
    ("numbers-and-gaps", 3): 14 / 17 * (0.985 - 0.679),
    ("numbers-and-gaps", 4): 7 / 15,
    ("regression", 2): (4.50 + 4.75 + 4.91 + 5.34 + 5.80) / 5,
    ("post-pruning", 3): 1.75 / 2,
    ("neuron", 1): 0.035 + 0.5 * 1.003 + 0.5,
    ("neuron", 2): 1 / (1 + math.exp(-1.036)),
    ("losses", 1): math.exp(0.643) / (math.exp(-0.942) + math.exp(-0.643) + math.exp(0.643)),
    ("losses", 2): -math.log(0.138),
    ("backpropagation", 1): 0.4 * 0.5933 + 0.45 * 0.5969 + 0.6,
    ("backpropagation", 2): (0.7514 - 0.01) * 0.7514 * (1 - 0.7514),
    ("backpropagation", 3): (0.4 * 0.1385 - 0.5 * 0.0381) * 0.2413,
    ("backpropagation", 4): 0.4 - 0.5 * 0.08217,
    ("margin", 2): 0.5 * 4 + 0.5 * 3 - 2,
    ("margin", 3): (0.5**2 + 0.5**2) / 2,
    ("slack", 2): 1 - 0.25,
    ("dual", 1): 0.5 + 2,
    ("kernels", 2): (2 * 3 + 1 * 4) ** 2,
    ("smo", 2): -(-1 - 1) / 2,
    ("smo", 3): max(0.1, min(0.4, -0.2)),
}


@pytest.mark.parametrize(("name", "number"), QUESTIONS)
def test_only_the_right_answer_is_accepted(name, number):
    page, session = find_page(name, number), session_of(name, number)
    if page.right is None:
        answers = [f"{BY_HAND[name, number] * factor:.4g}" for factor in (1, 1.1, -1)]
    else:
        answers = [page.right, *(set(range(len(page.words("en")["choices"]))) - {page.right})]
    right, *others = (lessons.mark(session, name, number, answer) for answer in answers)
    assert (right, set(others)) == ("right", {"wrong"})


def between(low, high):
    return approx((low + high) / 2, abs=(high - low) / 2)


# What the prose says of a page: a quantity's value in its scene, and after each change that it suggests.
CLAIMS = [
    ("parts-of-a-tree", 1, "chosen", {"": "outlook"}),
    ("parts-of-a-tree", 2, "chosen(2)", {"": "humidity"}),
    ("parts-of-a-tree", 3, "leaves", {"": 2, "tried": between(3, 4)}),
    ("parts-of-a-tree", 4, "leaves", {"": 3, "tried": 5}),
    ("cart", 4, "impurity(2)", {"": between(0.1, 0.4), "tried": 0}),
    ("backpropagation", 5, "gradient(1, 1, 1)", {"": approx(0.000438568)}),
    ("cart", 4, "size(2)", {"tried": between(1, 15)}),
    ("slack", 4, "train", {"": between(0.7, 0.97)}),
    ("post-pruning", 5, "leaves", {"": 3, "tried": 4}),
    ("validation", 4, "train", {"": 1, "tried": between(0, 0.75)}),
    ("entropy", 2, "impurity(4)", {"": 0}),
    ("gain", 1, "chosen", {"": "纹理"}),
    *(("gain", 2, f"gain({name}, 2)", {"": approx(0.458106)}) for name in ("root", "navel", "touch")),
    ("gain", 3, "grown_leaves", {"": 9, "tried": 16}),
    ("gain-ratio", 1, "chosen", {"": "纹理", "tried": "编号"}),
    ("gain-ratio", 2, "chosen", {"": "纹理"}),
    ("gain-ratio", 3, "chosen(6)", {"tried": "编号"}),
    ("cart", 2, "chosen", {"": "有自己的房子"}),
    (
        "cart",
        3,
        "train",
        {"": between(0.94, 0.96), "tried": between(0.94, 0.96), "max_depth=1": between(0.8, 0.9)},
    ),
    ("numbers-and-gaps", 2, "leaves", {"": 2, "tried": 5}),
    ("numbers-and-gaps", 4, "chosen", {"": "纹理"}),
    ("regression", 1, "leaves", {"": 1, "tried": 2}),
    ("regression", 3, "train", {"": between(0.3, 0.8), "tried": 1}),
    ("pre-pruning", 1, "train", {"": 1, "tried": between(0.8, 0.9)}),
    ("pre-pruning", 1, "test", {"": between(0.7, 0.8), "tried": between(0.83, 0.9)}),
    ("pre-pruning", 2, "leaves", {"": 3, "tried": 3}),
    ("pre-pruning", 3, "train", {"": 0.5, "tried": 1}),
    ("post-pruning", 1, "validation", {"": approx(3 / 7), "tried": approx(5 / 7)}),
    ("post-pruning", 2, "leaves", {"": 9, "alpha=1": 6, "tried": 4, "alpha=4": 1}),
    ("post-pruning", 3, "leaves", {"": 5, "tried": 3}),
    ("post-pruning", 4, "test", {"": between(0.83, 0.9), "tried": between(0.7, 0.8)}),
    ("neuron", 1, "weight(1, 1, 2)", {"": -0.5, "tried": 2}),
    ("neuron", 1, "train", {"": between(0.4, 0.6), "tried": between(0.9, 1.001)}),
    ("neuron", 3, "train", {"": between(0.4, 0.6), "tried": 1}),
    ("xor", 1, "train_loss", dict.fromkeys(("", "tried"), approx(math.log(2), abs=1e-4))),
    ("xor", 2, "train", {"": 1}),
    ("xor", 3, "train_loss", {"": between(0.3, 0.4), "tried": between(0, 0.01)}),
    ("activations", 1, "train", {"": between(0.4, 0.7), "tried": 1, "activation=tanh": 1}),
    ("activations", 2, "train", {"": 0.5, "tried": 1}),
    ("activations", 2, "gradient_size(1)", {"": between(0, 1e-4), "tried": between(1e-3, 1)}),
    ("activations", 3, "dead_units", {"": 0, "tried": between(8, 16)}),
    ("losses", 1, "target(1)", {"": 1, "tried": 1}),
    ("losses", 1, "z(1, 1)", {"": between(-1, 0), "tried": between(1, 3)}),
    ("losses", 3, "train", {"step=0": 0, "": 0, "tried": 1}),
    ("optimisers", 1, "train_loss", {"": between(1, 3), "tried": between(0, 0.03)}),
    ("optimisers", 1, "train_loss", {"step=0": between(4, 5), "learning_rate_init=0.8": between(20, 99)}),
    (
        "optimisers",
        2,
        "train_loss",
        {"step=25": between(0.45, 0.9), "batch_size=8&step=375": between(0.2, 0.35)},
    ),
    ("optimisers", 3, "train_loss", {"": between(0.32, 0.35), "tried": between(0.2, 0.3)}),
    ("validation", 1, "train_loss", {"": between(0, 0.1), "tried": between(0.15, 0.3)}),
    ("validation", 1, "validation_loss", {"": between(0.7, 2), "tried": between(0.2, 0.4)}),
    ("validation", 2, "test", {"": between(0.7, 0.79), "tried": between(0.8, 0.9)}),
    ("validation", 3, "validation_loss", {"tried": between(0.2, 0.35), "alpha=100": between(0.6, 0.75)}),
    ("validation", 3, "train_loss", {"tried": between(0.2, 0.35), "alpha=100": between(0.6, 0.75)}),
    ("margin", 1, "width", {"": between(0.7, 0.8), "tried": between(0.1, 0.3)}),
    ("margin", 3, "w(1)", {"": approx(0.5), "tried": approx(1)}),
    ("slack", 1, "width", {"": between(0.1, 0.3), "tried": between(0.9, 1.1)}),
    ("slack", 1, "train", {"": 1, "tried": approx(40 / 41)}),
    ("slack", 2, "total_slack", {"": approx(0.75 + 3 * 0.25)}),
    ("slack", 3, "support_vectors", {"": between(15, 25), "tried": between(40, 60)}),
    ("dual", 2, "multiplier(2)", {"": 0, "tried": 0}),
    ("dual", 2, "width", dict.fromkeys(("", "tried"), approx(2 / 5**0.5, abs=1e-5))),
    ("dual", 3, "multiplier(5)", {"": approx(2.5, abs=1e-4), "tried": 1}),
    ("dual", 3, "slack(5)", {"tried": approx(2 / 3, abs=1e-4)}),
    ("kernels", 1, "train", {"": between(0.97, 1.001), "tried": between(0.4, 0.7)}),
    ("kernels", 4, "test", {"": between(0.88, 0.95), "tried": between(0.5, 0.75)}),
    ("kernels", 4, "train", {"tried": 1}),
    ("smo", 2, "pair_row(2, 1)", {"": 4}),
    ("smo", 3, "new_multiplier(2, 1)", {"": 0.5, "tried": 1}),
    ("smo", 4, "dual", {"": between(5, 20), "tried": approx(37.54, abs=0.05)}),
    ("smo", 4, "primal", {"": between(60, 200), "tried": approx(37.54, abs=0.05)}),
    ("choosing", 2, "test", {"": between(0.6, 0.8), "tried": between(0.95, 1.001)}),
    ("choosing", 2, "test", dict.fromkeys(("model=cart", "model=cart&scale=standard"), approx(40 / 45))),
    ("choosing", 3, "test", {"": approx(0.89), "tried": approx(0.9), "seed=2": approx(0.88)}),
    ("choosing", 4, "test", {"": between(0.93, 0.98)}),
]


@pytest.mark.parametrize(("name", "number", "quantity", "expected"), CLAIMS)
def test_the_scene_shows_what_the_text_says(name, number, quantity, expected):
    assert {change: value(name, number, quantity, change) for change in expected} == expected


OF_THE_WHOLE_RUN = re.compile(
    r"\b(ends|ended|took|takes|to do it|best value|was lowest)\b|最终|共[走需训]|最大值"
)


@pytest.mark.parametrize(("name", "number"), PAGES)
def test_what_is_said_of_the_whole_run_does_not_follow_the_timeline(name, number):
    early, late = (measure_of(session_of(name, number, step)) for step in ("step=1", "step=none"))
    for words in find_page(name, number).wordings.values():
        sentences = re.split(r"\. |。|\n", words["text"])
        for sentence in filter(OF_THE_WHOLE_RUN.search, sentences):
            mentions = list(map(read_mention, re.findall(r"\{\{([^{}]*)\}\}", sentence)))
            assert list(map(early, mentions)) == list(map(late, mentions)), sentence


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("name", "model"), [("post-pruning", "tree"), ("validation", "net"), ("smo", "svm")])
def test_a_course_ends_with_python_that_prints_what_it_says_and_fits_the_model_on_show(
    name, model, lang, capsys
):
    last = len(find_lesson(name).pages)
    session = session_of(name, last)
    blocks = lessons.page(session, name, last, lang)["blocks"]
    pieces = (piece for block in blocks for piece in block.get("spans", [block]))
    quoted = [piece["text"] for piece in pieces if piece["kind"] in ("listing", "code")]
    *_, program, printed = quoted
    exec(program, names := {})
    assert capsys.readouterr().out.strip() == printed
    theirs, ours = names[model], session.model
    answer = "decision_function" if model == "svm" else "predict_proba"
    X = np.array(names["X"])
    assert getattr(theirs, answer)(X) == approx(getattr(ours, answer)(X), abs=1e-6)


def test_the_three_families_train_on_the_same_rows():
    models = ("cart", "mlp", "svm")
    tree, *others = (
        session_of("choosing", 1, f"model={model}").experiment.train.tolist() for model in models
    )
    assert others == [tree, tree]


def test_only_the_sigmoid_kernel_is_warned_of():
    sessions = {k: session_of("kernels", 3, f"kernel={k}") for k in ("linear", "poly", "rbf", "sigmoid")}
    assert [kernel for kernel, s in sessions.items() if s.run.notices(s.step)] == ["sigmoid"]


@pytest.mark.parametrize(
    "change", ["data=iris&model=cart", "data=sine&model=mlp&max_iter=2", "data=xor&model=svm"]
)
def test_every_page_outlives_any_other_scene(change):
    session = fitted(read_scene(change))
    written = [lessons.page(session, name, number, "en") for name, number in PAGES]
    assert written[0]["elsewhere"]
    assert any(page["missing"] for page in written)


def test_a_page_can_be_written_when_the_fit_has_failed():
    """The slack lesson invites this: a hard margin, with the stray point deep in the other class."""
    fields = {"lesson": "slack", "edits": '[{"row":40,"cells":{"x1":1,"x2":1,"class":"A"}}]'}
    session = Session().open(read_fields({"typed": fields}))
    with pytest.raises(MelonError, match="not separable"):
        session.finish()
    assert lessons.page(session, "slack", 1, "en")["missing"] == ["width", "train"]


def test_the_class_mix():
    mix = class_mix(Session())
    assert mix["entropy"][[0, 20, 50, 100]] == approx([0, 0.721928, 1, 0], abs=1e-6)
    assert mix["gini"][[0, 20, 50, 100]] == approx([0, 0.32, 0.5, 0])


def text_of(note):
    return " ".join("".join(span["text"] for span in block["spans"]) for block in note["blocks"])


@pytest.mark.parametrize("entry", book_entries(), ids=lambda entry: entry.words("en")["label"])
def test_a_books_scene_carries_its_note(entry):
    session = fitted(entry.scene)
    for lang in LANGUAGES:
        notes = {note["label"]: text_of(note) for note in books.notes(session, lang)}
        words = entry.wordings[lang]
        assert (words["label"] in notes) == ("note" in words)
        assert not any("–" in text for text in notes.values())


@pytest.mark.parametrize(
    ("link", "exact"),
    [
        ("data=watermelon-2.0", ["0.997503", "0.108125", "0.458"]),
        ("data=watermelon-2.0&model=c45&ignored=", ["4.087463"]),
        ("data=watermelon-2.0&model=cart", ["0.437255"]),
        ("data=watermelon-2.0-split&pruning=pre", ["2 good and 2 bad"]),
        ("data=watermelon-3.0", ["0.3815", "0.722"]),
        ("data=watermelon-2.0a", ["0.323"]),
        ("data=watermelon-3.0a", ["0.3815", "0.2045", "0.918"]),
        ("data=lihang-5.1", ["0.251629"]),
        ("data=tan-loan", ["97.5", "leave 0.3."]),
        ("data=weather", ["0.246750", "0.151836"]),
        ("data=mazur", ["0.280471447"]),
    ],
)
def test_notes_give_the_exact_numbers_however_the_scene_was_reached(link, exact):
    text = " ".join(map(text_of, books.notes(fitted(read_scene(link)), "en")))
    assert [number for number in exact if number not in text] == []


def test_notes_go_when_the_fit_is_no_longer_the_books():
    assert books.notes(fitted(read_scene("data=watermelon-2.0&max_depth=1")), "en") == []


def test_the_manual_lists_every_quantity_and_its_example_is_the_one_offered():
    manual = (Path(__file__).parents[3] / "docs/lessons.md").read_text("utf-8")
    names = {name for family in FAMILIES for name in vocabulary(family)}
    assert {name for name in names if not re.search(rf"`{name}[`(]", manual)} == set()
    assert manual.split("```toml\n")[1].split("```")[0] in (FOLDER / "example.toml").read_text("utf-8")
