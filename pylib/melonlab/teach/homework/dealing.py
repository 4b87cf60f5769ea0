"""Which variant each listed student really had.

Variants are dealt in the class list's order, so a student who leaves or joins moves everyone after her. The
list is therefore only a first guess, which a student's own answers overrule.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil

from .entry import Entry, shortened
from .handout import Pupil, highest_variant
from .likeness import FAIR, Likeness
from .lines import variant_in

LEAST_RUN = 3  # neighbours on the list with other variants than it gives. Fewer may have copied or mistyped


def settle_variants(entries: Sequence[Entry], pupils: Sequence[Pupil], likeness: Likeness) -> list[Entry]:
    """Changes the entries' variants. Returns those that show the list to have changed, in its order."""
    places = {pupil["student"]: place for place, pupil in enumerate(pupils)}
    listed = [entry for entry in entries if entry.pupil and entry.variant and not entry.script.is_vouched]
    listed.sort(key=lambda entry: places[entry.student])
    dealt = {entry: pupils[places[entry.student]]["variant"] for entry in listed}
    shown = {entry: variant for entry in listed if (variant := _shown(entry, likeness))}
    runs = ([*run] for differs, run in groupby(shown, lambda e: shown[e] != dealt[e]) if differs)
    moved = [entry for run in runs if len({shown[each] for each in run}) >= LEAST_RUN for entry in run]
    known = [place for place, entry in enumerate(listed) if entry in shown]
    last = highest_variant(pupils)
    is_round = last < len(pupils)  # the variants ran out, and were dealt again
    for place, entry in enumerate(listed):
        said, own = variant_in(entry.script.variant), dealt[entry]
        if entry in moved:
            entry.variant = shown[entry]
        elif said and shown.get(entry) == said != own:
            entry.variant = said
            entry.doubt("borrowed", "variant", said, variant=said, dealt=own)
        elif moved and entry not in shown and said in likeness.variants:
            entry.variant = said
        elif (
            moved and entry not in shown
        ):  # her answers do not tell, but she has moved as her neighbours have
            after = bisect(known, place)
            beside = (listed[each] for each in known[max(after - 1, 0) : after + 1])
            guesses = [own + shown[each] - dealt[each] for each in beside]
            _guess(entry, {(each - 1) % last + 1 if is_round else each for each in guesses}, likeness)
        elif entry.script.variant and said != own:
            entry.doubt("not_hers", "variant", typed=shortened(entry.script.variant), variant=own)
    if moved:
        settled = [entry for entry in listed if entry in shown or not entry.doubts]
        shifts = {entry: (variant - dealt[entry]) % last for entry, variant in shown.items()}
        _find_shared(settled, _out_of_step(shifts) if is_round else settled, ceil(len(pupils) / last))
    return moved


def _shown(entry: Entry, likeness: Likeness) -> int | None:
    """The variant that her script speaks for, if any. Her entry still has the list's."""
    said = variant_in(entry.script.variant)
    own, other = likeness.share(entry, entry.variant), likeness.share(entry, said)
    if said == entry.variant or other > own:
        return said
    return entry.variant if own > FAIR else None if said else likeness.other_variant(entry)


def _guess(entry: Entry, guesses: set[int], likeness: Likeness) -> None:
    possible = sorted(guesses.intersection(likeness.variants))
    entry.variant = max(possible, key=lambda each: likeness.share(entry, each), default=entry.variant)
    if len(guesses) > 1 or not possible:
        entry.doubt("guessed", "variant", variant=entry.variant)


def _out_of_step(shifts: Mapping[Entry, int]) -> list[Entry]:
    """Those who have not moved as far as their neighbours. Any before the first change have not moved."""
    runs = [(shift, [*run]) for shift, run in groupby(shifts, shifts.__getitem__)]
    runs = runs if runs[0][0] else runs[1:]
    return [entry for _, run in runs if len(run) < LEAST_RUN for entry in run]


def _find_shared(listed: Sequence[Entry], suspects: Sequence[Entry], rounds: int) -> None:
    """Or else one who copied would pass for one who has moved. A variant was dealt ``rounds`` times."""
    # In a list that was sorted anew nobody is in step, and only a variant with too many takers tells.
    allowed = rounds if 2 * len(suspects) > len(listed) else 1
    takers = Counter(variant for variant, _ in {(entry.variant, entry.student) for entry in listed})
    for entry in suspects:
        if takers[entry.variant] > allowed and not entry.doubts:
            entry.doubt("shared", "variant", entry.variant, variant=entry.variant)
