"""Taking turns with a peer, and printing Markdown tables."""

from statistics import geometric_mean, median
from time import perf_counter

from grid import describe

ROUNDS = 5
ENOUGH_SECONDS = 1.5  # a case of the grid that has run this long is steady without further rounds
NOTICED_SECONDS = 0.005


def header(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def times(ratio):
    return f"{ratio:.{1 if ratio >= 1 else 2}f}×"


def turns(ours, theirs, patience=float("inf")):
    """Each side's figures, as medians. A first round that turns out to be quick only warms up."""
    rounds, started = [], perf_counter()
    while not rounds or (len(rounds) <= ROUNDS and perf_counter() - started < patience):
        rounds.append((ours(), theirs()))
    return [list(map(median, zip(*side, strict=True))) for side in zip(*(rounds[1:] or rounds), strict=True)]


def race(work, ours, theirs, quality):
    """Both sides return (seconds, quality)."""
    (mine, my_figure), (peers, their_figure) = turns(ours, theirs)
    figures = f"{quality} {my_figure:.6g} / {their_figure:.6g}"
    row(work, duration(mine), duration(peers), f"**{times(peers / mine)}**", figures)


def tournament(title, families, sides):
    """Every case, then a summary. ``sides`` gives our job and the peer's, each like ``work.measure``."""
    header(title, "family", "case", "fit: ours / theirs", "ratio", "predict", "ratio", "score")
    summaries = []
    for family, cases in families.items():
        fits, predictions, slow_fits, leads = [], [], [], []
        for case in cases:
            ours, theirs = turns(*sides(case), ENOUGH_SECONDS)
            cells = []
            for mine, peers, ratios in zip(ours, theirs, (fits, predictions), strict=False):
                ratios.append(peers / mine)
                cells += [f"{duration(mine)} / {duration(peers)}", times(peers / mine)]
            slow_fits += fits[-1:] * (theirs[0] > NOTICED_SECONDS)
            leads.append(ours[2] - theirs[2])
            row(family, describe(case), *cells, f"{ours[2]:.3f} / {theirs[2]:.3f}")
        ratios = map(geometric_mean, (fits + predictions, fits, predictions))
        lowest = min(slow_fits), min(predictions)
        summaries.append(
            [family, *map(times, (*ratios, *lowest)), f"{median(leads):+.3f}, {min(leads):+.3f}"]
        )
    means = "all", "fits", "predictions", "worst fit over 5 ms", "worst prediction"
    header(f"{title}: geometric means", "family", *means, "lead in score: median, least")
    for summary in summaries:
        row(*summary)
