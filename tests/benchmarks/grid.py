"""The cases that are timed, drawn afresh from a seed so that there is nothing to tune to.

Each factor's levels are dealt out evenly and shuffled on their own, so a few dozen cases cross them all.
"""

import numpy as np

REAL = {
    "iris": (150, 4, 3),
    "wine": (178, 13, 3),
    "breast-cancer": (569, 30, 2),
    "digits": (1797, 64, 10),
    "diabetes": (442, 10, 0),
}
TABLES = {
    "real": [False, False, False, True],
    "rows": [150, 500, 2000, 8000, 30_000, 100_000],
    "columns": [2, 5, 20, 60],
    "classes": [0, 2, 2, 3, 10],  # none is regression
    "repeats": [False, False, True],
}
FACTORS = {
    "tree": {"gaps": [0, 0, 0.1], "criterion": ["gini", "entropy"], "max_depth": [None, None, 6]},
    "svm": {"kernel": ["rbf", "rbf", "linear", "poly"], "C": [0.1, 1, 1, 10, 100, 1000]},
    "network": {
        "hidden": [(8, 8), (32,), (100,), (64, 64), (256, 128)],
        "batch": [10, 32, 200],
        "activation": ["relu", "tanh", "logistic"],
        "solver": ["adam", "momentum"],
    },
}


def draw(family, count, seed, most_rows):
    """``most_rows`` gives, for a case, the most that its peer fits in a few seconds."""
    rng = np.random.default_rng([seed, list(FACTORS).index(family)])
    dealt = {
        name: [levels[place % len(levels)] for place in rng.permutation(count) + rng.integers(len(levels))]
        for name, levels in (TABLES | FACTORS[family]).items()
    }
    cases = [dict(zip(dealt, values, strict=True)) for values in zip(*dealt.values(), strict=True)]
    for case in cases:
        case |= {"family": family, "seed": int(rng.integers(2**31))}
        if case["real"]:
            case |= {"real": str(rng.choice(list(REAL))), "repeats": False}
            case["rows"], case["columns"], case["classes"] = REAL[case["real"]]
        else:
            case["rows"] = min(round(case["rows"] * rng.uniform(0.8, 1.2), -1), max(150, most_rows(case)))
            case["rows"] = int(np.clip(case["rows"], 150, 100_000))
    return cases


def describe(case):
    task = f"{case['classes']} classes" if case["classes"] else "regression"
    words = [case["real"] or f"{case['rows']:,} × {case['columns']}, {task}"]
    words += ["repeated values"] * case["repeats"] + ["gaps"] * bool(case.get("gaps"))
    match case["family"]:
        case "tree":
            words += [case["criterion"]] * bool(case["classes"])
            words += [f"depth {case['max_depth']}"] * bool(case["max_depth"])
        case "svm":
            words += [case["kernel"], f"C = {case['C']}"]
        case "network":
            hidden = "-".join(map(str, case["hidden"]))
            words += [f"{hidden} {case['activation']}", case["solver"], f"batch {case['batch']}"]
    return ", ".join(words)
