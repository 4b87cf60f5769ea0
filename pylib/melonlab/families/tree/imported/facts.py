"""What a step of scikit-learn's tree holds beyond one of ours."""

from dataclasses import dataclass

from ..worked.growth_facts import GrowthFacts


@dataclass(frozen=True, kw_only=True)
class FollowedFacts(GrowthFacts):
    """Its split is the first of ``tied`` if it is among the best, and otherwise ``forced``."""

    limits: dict[str, str]  # its settings that pass over splits
    unscored: str | None  # why no candidates can be scored, if none can
    has_gaps: bool = False
    gaps_to: int | None = None  # the child that gets the rows that lack the split's feature, if some do
    tied_cuts: int = 1  # how many cuts of that feature are best
