"""The tree chapters of Zhou, Li Hang, Tan et al. and Quinlan, number for number."""

import numpy as np
import pytest

import melonlab as ml
from melonlab.tree.pruning import Action, estimated_errors

GOOD_FIRST = {"class_order": ["是", "否"]}
NAVEL_FIRST = {"attribute_order": ["脐部", "色泽", "根蒂", "敲声", "纹理", "触感"]}
TRAIN, HELD = np.array([1, 2, 3, 6, 7, 10, 14, 15, 16, 17]) - 1, np.array([4, 5, 8, 9, 11, 12, 13]) - 1


def near(expected):
    return pytest.approx(expected, abs=1e-6)


def worked(model, table, **arguments):
    X, y = ml.load_dataset(table).xy() if isinstance(table, str) else table
    return [step.facts for step in ml.explain(model.fit(X, y, **arguments), X, y, **arguments)]


def each(facts, field):
    return [getattr(candidate, field) for candidate in facts.candidates]


def rules(model):
    """Each leaf as "value value ...: class"."""
    path, found = [], set()
    for line in model.outline():
        if line.condition:
            path[line.depth - 1 :] = [line.condition.text().replace(" ", "")]
        if line.outcome:
            found.add(f"{' '.join(path)}: {line.outcome.split()[0]}")
    return found


def test_zhou_table_4_1():
    root, clear = worked(ml.ID3Classifier(**GOOD_FIRST), "watermelon-2.0")[:2]
    assert root.node.part.counts == [8, 9] and root.node.part.impurity == near(0.997503)
    assert each(root, "gain") == near([0.108125, 0.142675, 0.140781, 0.380592, 0.289159, 0.006046])
    assert [b.part.impurity for b in root.candidates[0].branches] == near([1, 0.918296, 0.721928])
    assert (clear.rows + 1).tolist() == [1, 2, 3, 4, 5, 6, 8, 10, 15]
    assert each(clear, "gain") == near([0.043068, 0.458106, 0.330856, 0.458106, 0.458106])
    assert [candidate.name for candidate in clear.tied] == ["根蒂", "脐部", "触感"]


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_zhou_figure_4_4(criterion):
    model = ml.ID3Classifier(criterion=criterion, **GOOD_FIRST).fit(*ml.load_dataset("watermelon-2.0").xy())
    assert rules(model) == {
        "纹理=清晰 根蒂=蜷缩: 是",
        "纹理=清晰 根蒂=稍蜷 色泽=青绿: 是",
        "纹理=清晰 根蒂=稍蜷 色泽=乌黑 触感=硬滑: 是",
        "纹理=清晰 根蒂=稍蜷 色泽=乌黑 触感=软粘: 否",
        "纹理=清晰 根蒂=稍蜷 色泽=浅白: 是",
        "纹理=清晰 根蒂=硬挺: 否",
        "纹理=稍糊 触感=硬滑: 否",
        "纹理=稍糊 触感=软粘: 是",
        "纹理=模糊: 否",
    }


def test_zhou_gain_ratios():
    model = ml.C45Classifier(**GOOD_FIRST)
    root, clear = worked(model, "watermelon-2.0")[:2]
    assert each(root, "intrinsic_value") == near([1.579863, 1.402081, 1.332820, 1.446648, 1.548565, 0.873981])
    assert each(root, "ratio") == near([0.068440, 0.101759, 0.105627, 0.263085, 0.186727, 0.006918])
    assert each(root, "eligible") == [False, False, False, True, True, False]
    assert each(clear, "ratio") == near([0.030937, 0.338925, 0.270220, 0.338925, 0.498865])
    assert {"纹理=清晰 触感=硬滑: 是", "纹理=清晰 触感=软粘 色泽=青绿 根蒂=硬挺: 否"} < rules(model)


def test_zhou_identifier_wins_on_gain():
    X, y = ml.load_dataset("watermelon-2.0").xy()
    rows = [[f"#{number}", *row] for number, row in enumerate(np.asarray(X).tolist())]
    identifier = worked(ml.C45Classifier(), (rows, y))[0].candidates[0]
    assert (identifier.gain, identifier.intrinsic_value, identifier.ratio) == near(
        (0.997503, 4.087463, 0.24404)
    )
    assert ml.ID3Classifier().fit(rows, y).get_n_leaves() == 17


def test_zhou_gini_indices():
    multiway = worked(ml.ID3Classifier(criterion="gini"), "watermelon-2.0")[0]
    assert multiway.node.part.impurity == near(0.498270)
    assert each(multiway, "conditional") == near([0.427451, 0.422269, 0.423529, 0.277124, 0.344538, 0.494118])
    binary = worked(ml.CARTClassifier(nominal_splits="one_vs_rest"), "watermelon-2.0")[0]
    assert np.array([c.alternatives.conditionals for c in binary.candidates[:5]]) == near(
        np.array(
            [
                [0.497326, 0.456328, 0.437255],
                [0.455882, 0.495798, 0.439216],
                [0.450420, 0.494118, 0.439216],
                [0.285948, 0.437255, 0.403361],
                [0.415126, 0.497326, 0.361991],
            ]
        )
    )
    assert binary.candidates[5].conditional == near(0.494118)
    assert binary.chosen.branches[0].condition.text() == "纹理 = 清晰"


def table_4_2(**settings):
    X, y = ml.load_dataset("watermelon-2.0").xy()
    model = ml.ID3Classifier(**settings)
    steps = worked(model, (X.take(TRAIN), y[TRAIN]), X_val=X.take(HELD), y_val=y[HELD])
    return model, steps, (HELD + 1)[model.predict(X.take(HELD)) == y[HELD]].tolist()


def right(validation):
    return round(validation.total - validation.before), round(validation.total - validation.after)


def test_zhou_figure_4_5():
    model, steps, rows_right = table_4_2(**NAVEL_FIRST, **GOOD_FIRST)
    assert each(steps[0], "gain") == near([0.275489, 0.275489, 0.114525, 0.173534, 0.173534, 0])
    assert [step.chosen.name for step in steps] == ["脐部", "色泽", "根蒂", "色泽", "纹理"]
    assert model.get_n_leaves() == 11 and rows_right == [4, 11, 12]


def test_zhou_figure_4_6():
    model, steps, rows_right = table_4_2(pruning="pre", **NAVEL_FIRST, **GOOD_FIRST)
    assert [right(step.validation) for step in steps] == [(3, 5), (5, 4), (5, 5)]
    assert rules(model) == {"脐部=凹陷: 是", "脐部=稍凹: 是", "脐部=平坦: 否"}
    assert rows_right == [4, 5, 8, 11, 12]


def test_zhou_figure_4_7():
    model, steps, rows_right = table_4_2(pruning="reduced_error", **NAVEL_FIRST, **GOOD_FIRST)
    assert [(right(step.validation), step.action) for step in steps[5:10]] == [
        ((3, 4), Action.CUT),
        ((4, 4), Action.KEEP),
        ((4, 5), Action.CUT),
        ((5, 5), Action.KEEP),
        ((5, 3), Action.KEEP),
    ]
    assert right(steps[-1].validation) == (3, 5) and len(rows_right) == 5
    assert model.get_n_leaves() == 7 and {"脐部=凹陷: 是", "脐部=稍凹 根蒂=蜷缩: 否"} < rules(model)
    stump = table_4_2(pruning="reduced_error", prune_ties=True, **NAVEL_FIRST, **GOOD_FIRST)[0]
    assert stump.get_n_leaves() == 3


@pytest.mark.parametrize(
    ("settings", "expected"), [(NAVEL_FIRST, [3, 5, 5]), (GOOD_FIRST, [2, 4, 4]), ({}, [2, 4, 4])]
)
def test_zhou_table_4_2_under_other_conventions(settings, expected):
    assert [len(table_4_2(pruning=p, **settings)[2]) for p in ("none", "pre", "reduced_error")] == expected


def test_zhou_figure_4_8():
    model = ml.ID3Classifier(**GOOD_FIRST)
    density, sugar = worked(model, "watermelon-3.0")[0].candidates[6:]
    assert (density.gain, density.threshold, sugar.gain, sugar.threshold) == near(
        (0.262439, 0.3815, 0.349294, 0.126)
    )
    assert len(density.alternatives.thresholds) == 16
    assert rules(model) == {
        "纹理=清晰 密度≤0.3815: 否",
        "纹理=清晰 密度>0.3815: 是",
        "纹理=稍糊 触感=硬滑: 否",
        "纹理=稍糊 触感=软粘: 是",
        "纹理=模糊: 否",
    }
    root = worked(ml.C45Classifier(), "watermelon-3.0")[0]
    assert each(root, "ratio")[6:] == near([0.333414, 0.399658]) and root.chosen.name == "含糖率"


def test_zhou_figure_4_9():
    model = ml.ID3Classifier(**GOOD_FIRST)
    steps = worked(model, "watermelon-2.0a")
    assert each(steps[0], "rho") == near([14 / 17] + [15 / 17] * 5)
    assert each(steps[0], "gain") == near([0.251966, 0.171178, 0.144803, 0.423560, 0.288825, 0.005713])
    assert [step.weights[step.rows == 7][0] for step in steps[1:4]] == near([7 / 15, 5 / 15, 3 / 15])
    assert [step.chosen.gain for step in steps[1:5]] == near([0.387776, 0.381444, 0.322757, 0.437467])
    assert {candidate.name for candidate in steps[3].tied} == {"色泽", "根蒂", "脐部"}
    assert rules(model) == {
        "纹理=清晰 根蒂=蜷缩: 是",
        "纹理=清晰 根蒂=稍蜷 色泽=青绿: 是",
        "纹理=清晰 根蒂=稍蜷 色泽=乌黑 触感=硬滑: 是",
        "纹理=清晰 根蒂=稍蜷 色泽=乌黑 触感=软粘: 否",
        "纹理=清晰 根蒂=稍蜷 色泽=浅白: 是",
        "纹理=清晰 根蒂=硬挺: 否",
        "纹理=稍糊 敲声=浊响 脐部=凹陷: 否",
        "纹理=稍糊 敲声=浊响 脐部=稍凹: 是",
        "纹理=稍糊 敲声=浊响 脐部=平坦: 是",
        "纹理=稍糊 敲声=沉闷: 否",
        "纹理=稍糊 敲声=清脆: 否",
        "纹理=模糊 色泽=青绿: 否",
        "纹理=模糊 色泽=乌黑: 是",
        "纹理=模糊 色泽=浅白: 否",
    }


def test_zhou_figure_4_10():
    steps = worked(ml.ID3Classifier(), "watermelon-3.0a")
    assert [step.chosen.name for step in steps] == ["含糖率", "密度", "含糖率", "密度"]
    assert [step.chosen.threshold for step in steps] == near([0.126, 0.3815, 0.2045, 0.56])
    assert [step.chosen.gain for step in steps] == near([0.349294, 0.316689, 0.446439, 0.918296])
    by_gini = worked(ml.CARTClassifier(), "watermelon-3.0a")[0].chosen
    assert (by_gini.threshold, by_gini.conditional) == near((0.2045, 0.285948))


def test_li_hang_table_5_1():
    root, no_house = worked(ml.C45Classifier(), "lihang-5.1")
    assert root.node.part.impurity == near(0.970951)
    assert each(root, "gain") == near([0.083007, 0.323650, 0.419973, 0.362990])
    assert each(root, "ratio") == near([0.052372, 0.352447, 0.432538, 0.231854])
    assert each(no_house, "gain") == near([0.251629, 0.918296, 0.473851])
    age, job, house, credit = worked(ml.CARTClassifier(nominal_splits="one_vs_rest"), "lihang-5.1")[
        0
    ].candidates
    assert age.alternatives.conditionals == near([0.44, 0.48, 0.44])
    assert credit.alternatives.conditionals == near([0.32, 0.474074, 0.363636])
    assert (job.conditional, house.conditional) == near((0.32, 0.266667))
    for model in (ml.ID3Classifier(), ml.C45Classifier(), ml.CARTClassifier()):
        assert rules(model.fit(*ml.load_dataset("lihang-5.1").xy())) == {
            "有自己的房子=是: 是",
            "有自己的房子=否 有工作=是: 是",
            "有自己的房子=否 有工作=否: 否",
        }


def test_li_hang_table_5_2():
    steps = worked(ml.CARTRegressor(), "lihang-5.2")
    assert steps[0].node.part.squared_error == near(27.63236)
    assert 10 * steps[0].chosen.alternatives.conditionals == near(
        [22.648, 17.702238, 12.193486, 7.3787, 3.35872, 5.073958, 10.052467, 15.1778, 21.328]
    )
    found = {
        s.chosen.threshold: (s.node.part.prediction, s.chosen.conditional * s.node.part.weight) for s in steps
    }
    for threshold, expected in {
        3.5: (5.06, 0.1912),
        1.5: (4.72, 0.0128),
        7.5: (8.176, 0.662517),
        8.5: (8.643333, 0.045),
    }.items():
        assert found[threshold] == near(expected)
    shallow = ml.CARTRegressor(max_depth=2).fit(*ml.load_dataset("lihang-5.2").xy())
    assert shallow.predict([[1], [4], [6], [9]]) == near([4.72, 5.57, 7.475, 8.643333])


def test_tan_loan_default():
    root = worked(ml.CARTClassifier(nominal_splits="one_vs_rest"), "tan-loan")[0]
    owner, status, income = root.candidates
    assert income.alternatives.thresholds == near([65, 72.5, 80, 87.5, 92.5, 97.5, 110, 122.5, 172.5])
    assert income.alternatives.conditionals == near(
        [0.4, 0.375, 0.342857, 0.416667, 0.4, 0.3, 0.342857, 0.375, 0.4]
    )
    assert owner.conditional == near(0.342857) and status.alternatives.conditionals == near(
        [0.366667, 0.3, 0.4]
    )
    assert [candidate.feature for candidate in root.tied] == [1, 2]
    assert each(worked(ml.ID3Classifier(), "tan-loan")[0], "gain") == near([0.191631, 0.281291, 0.281291])


def test_quinlan_weather():
    model = ml.C45Classifier()
    root, sunny, _ = worked(model, "weather")
    assert each(root, "gain") == near([0.246750, 0.029223, 0.151836, 0.048127])
    assert each(root, "ratio") == near([0.156428, 0.018773, 0.151836, 0.048849])
    assert each(sunny, "gain") == near([0.570951, 0.970951, 0.019973])
    assert rules(model) == {
        "outlook=sunny humidity=high: no",
        "outlook=sunny humidity=normal: yes",
        "outlook=overcast: yes",
        "outlook=rainy windy=TRUE: no",
        "outlook=rainy windy=FALSE: yes",
    }


def test_estimated_errors():
    N, E = np.array([[6.0, 16, 6, 2, 14, 0], [0, 1, 2, 1, 5, 0]])
    assert estimated_errors(N, E, 0.25) == near([1.237797, 2.475715, 3.321326, 1.791493, 6.761120, 0])


@pytest.mark.parametrize(
    ("table", "pruned", "unpruned"),
    [
        ("weather", (5, 8, 14), (5, 8, 14)),
        ("iris", (5, 9, 147), (5, 9, 147)),
        ("watermelon-2.0", (4, 6, 15), (4, 6, 15)),
        ("watermelon-2.0a", (3, 4, 14), (7, 10, 14)),
        ("watermelon-3.0", (4, 6, 16), (4, 6, 16)),
        ("watermelon-3.0a", (3, 5, 16), (4, 7, 16)),
        ("lihang-5.1", (3, 5, 15), (3, 5, 15)),
        ("tan-loan", (1, 1, 7), (4, 6, 9)),
    ],
)
def test_j48_gives_wekas_leaves_nodes_and_rows_right(table, pruned, unpruned):
    X, y = ml.load_dataset(table).xy()
    for pruning, expected in (("auto", pruned), ("none", unpruned)):
        model = ml.C45Classifier(convention="j48", pruning=pruning).fit(X, y)
        assert (model.get_n_leaves(), len(model.tree_), (model.predict(X) == y).sum()) == expected
