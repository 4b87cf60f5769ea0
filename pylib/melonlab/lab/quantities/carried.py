"""A lesson's numbers, carried from a sandbox's fit to the shared Python, which writes the page.

So the user's code can change the numbers, and nothing else: no link, no image and no scene to open.
"""

import json
from collections.abc import Iterable

from ...teach.lessons.text import Measure, Mention, Share, Value


def packed_values(measure: Measure, mentions: Iterable[Mention]) -> str:
    """As text, since JavaScript would make a whole float an integer."""
    values = {str(mention): measure(mention) for mention in mentions}
    return json.dumps(
        {name: [value, isinstance(value, Share)] for name, value in values.items()}, default=int
    )


def measure_from(packed: str) -> Measure:
    """Whatever is missing or makes no sense is unknown."""

    def measure(mention: Mention) -> Value:
        try:
            value, is_share = json.loads(packed)[str(mention)]
            if is_share:
                return Share(value)
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            return None
        return value if isinstance(value, float | int | str) else None

    return measure
