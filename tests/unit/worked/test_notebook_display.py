"""What Jupyter asks an object for when it is the last line of a cell."""

import re

import pytest

import melonlab as ml
from melonlab.data.frames import as_table
from nasty import nasty_table


@pytest.mark.parametrize("model", [ml.CARTClassifier(), ml.MLPClassifier(max_iter=9), ml.SVC()], ids=repr)
def test_steps_show_as_formulas_under_a_table_of_contents(model):
    X, y = ml.load_dataset("moons", size=40).xy()
    steps = ml.explain(model.fit(X, y), X, y)
    shown = steps[0]._repr_markdown_()
    assert "\n$$\n" in shown and r"\tagged" not in shown
    contents = steps._repr_markdown_().splitlines()
    assert contents[0] == "- `[0]` " + shown.splitlines()[0].removeprefix("## ")
    assert f"`[{len(steps) - 1}]`" in contents[-1] and len(contents) <= 13


def test_a_tree_shows_as_an_outline_in_which_names_stay_text():
    tree = ml.ID3Classifier()
    assert tree._repr_html_() is None  # Jupyter then falls back on repr
    html = tree.fit(*nasty_table().xy())._repr_html_()
    assert "&lt;img" in html and "<img" not in html


def test_a_table_shows_its_first_rows_under_their_kinds():
    lines = str(ml.load_dataset("penguins")).splitlines()
    assert "344" in lines[0] and len(lines) == 9
    assert lines[2].split()[:4] == ["text,", "target", "text", "number"]
    assert lines[3].split()[:3] == ["Adelie", "Torgersen", "39.1"] and "?" in lines[6]
    wide = ml.load_dataset("digits")._repr_html_()
    assert "digit<" in wide and wide.count("<th") == 2 * 13
    assert repr(ml.load_dataset("xor-gate")).startswith("<Table of 4 rows")


def test_a_large_tree_is_cut_short_by_levels_and_accounts_for_every_leaf():
    tree = ml.CARTRegressor().fit(*ml.load_dataset("diabetes").xy())
    html = tree._repr_html_()
    shown, hidden = html.count("2.5em"), list(map(int, re.findall(r"\((\d+) leaves\)", html)))
    assert shown <= 64 and shown - len(hidden) + sum(hidden) == tree.get_n_leaves() and "Cut short" in html
    assert len(str(tree).splitlines()) == 2 * tree.get_n_leaves() - 2


def test_a_network_and_an_svm_tell_what_they_are():
    network = ml.MLPClassifier((3,), "tanh", max_iter=4).fit(*ml.load_dataset("moons", size=40).xy())
    told = " ".join(str(network).split())
    assert f"Layers 2 → 3 tanh → 1 sigmoid Weights and biases 13 Epochs 4 Loss {network.loss_:.4g}" in told
    svm = ml.SVC(kernel="linear", C=100).fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])  # w = (½, ½)
    assert "Kernel linear Support vectors 2 Margin width 2.828 Converged yes" in " ".join(str(svm).split())
    assert repr(svm) == "SVC(kernel='linear', C=100)" and str(ml.SVC()) == "SVC()"


@pytest.mark.parametrize(
    "model", [None, ml.CARTClassifier(), ml.MLPClassifier(max_iter=2), ml.SVC()], ids=repr
)
def test_users_text_stays_text_in_every_display(model):
    X, y = {"<img src=x>$a$\x1b[2J": [0.0, 1.0], "\\(b\\)\n": [1.0, 0.0]}, ["<script>", "&lt;"]
    shown = ml.PreparedModel(None, model.fit(X, y)) if model else as_table(X)
    html = shown._repr_html_()
    assert "&lt;img" in html and not re.search(r"<img|<script|\$a|\\\(", html)
    assert "\x1b" not in str(shown) and "<img" in str(shown)
