"""Names that break whatever forgets to treat them as text."""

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
