"""Which questions were missed most, and which slips were commonest."""

from collections import Counter
from typing import TypedDict

from ...words import say
from ...worked.typeset import width
from .gradebook import Gradebook
from .tables import slip_name

MOST_SLIPS = 8
MISSED = ("slip", "wrong", "blank")
ROW, BAR, LETTER = 22, 320, 7.5  # in pixels


class Bar(TypedDict):
    label: str
    count: int


class Chart(TypedDict):
    title: str
    most: int  # the count of a full bar
    bars: list[Bar]


def charts(book: Gradebook) -> list[Chart]:
    """Both count students."""
    marked, lang = book.marked, book.batch.lang
    missed: list[Bar] = [
        {"label": id, "count": sum(entry.marks[id].result in MISSED for entry in marked)} for id in book.ids
    ]
    made = Counter(slip for entry in marked for slip in sorted({m.slip or "" for m in entry.marks.values()}))
    del made[""]
    commonest = sorted(made.items(), key=lambda item: -item[1])[:MOST_SLIPS]
    slips: list[Bar] = [{"label": slip_name(slip, lang), "count": n} for slip, n in commonest]
    return [
        {"title": say(lang, f"homework.chart.{name}", count=len(marked)), "most": len(marked), "bars": bars}
        for name, bars in (("missed", missed), ("slips", slips))
        if bars and marked
    ]


def as_text(charts: list[Chart]) -> str:
    lines = []
    for chart in charts:
        lines += ["", chart["title"]]
        for bar in chart["bars"]:
            lines.append(
                f"{bar['count']:6} {'█' * round(24 * bar['count'] / chart['most']):·<24} {bar['label']}"
            )
    return "".join(line + "\n" for line in lines)


def as_svg(charts: list[Chart]) -> str:
    """Its labels are ids and our own wording, never a student's text."""
    left = 24 + LETTER * max([14, *(width(bar["label"]) + 4 for chart in charts for bar in chart["bars"])])
    marks, y = [], 0

    def text(x: float, words: object, style: str = "") -> str:
        safe = str(words).replace("&", "&amp;").replace("<", "&lt;")
        return f'<text x="{x:g}" y="{y}"{style}>{safe}</text>'

    for chart in charts:
        y += ROW + 10
        marks.append(text(16, chart["title"], ' font-weight="600"'))
        for bar in chart["bars"]:
            y += ROW
            marks.append(text(left - 8, bar["label"], ' text-anchor="end"'))
            for length, colour in ((BAR, "#eeeeea"), (BAR * bar["count"] / chart["most"], "#35608d")):
                marks.append(
                    f'<rect x="{left:g}" y="{y - 12}" width="{length:.1f}" height="14" fill="{colour}"/>'
                )
            marks.append(text(left + BAR + 8, bar["count"]))
    size = f'width="{left + BAR + 60:g}" height="{y + ROW}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *marks, "</svg>\n"])
