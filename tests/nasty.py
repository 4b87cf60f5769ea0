"""Names that break whatever forgets to treat them as text."""

import numpy as np

import melonlab as ml

NAMES = [
    'say "hi"',
    "it's",
    "<img src=x onerror=alert(1)>",
    "back\\slash\\",
    "two\nlines",
    "$x_1^2$ & 100% #{}~",
    "=1+1",
    "a|b *c* `d` [e](f)",
    '""" + str(1/0) + """',
    "\\input{secret}",
    "1. 色泽 α≤₁",
    "{{column}} &amp; --",
]


def nasty_table(rows=24):
    """The names as columns, as their values and as classes. Every third column holds numbers."""
    rng = np.random.default_rng(0)
    columns = [
        ml.Column.nominal(name, [NAMES[(place + k) % len(NAMES)] for k in rng.integers(3, size=rows)])
        if place % 3
        else ml.Column.numeric(name, rng.integers(9, size=rows))
        for place, name in enumerate(NAMES)
    ]
    return ml.Table(tuple(columns), target=NAMES[2])
