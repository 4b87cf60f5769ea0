"""A lesson's Markdown and images, and the parts that its pages show."""

import base64
import json

import pytest

from melonlab.data.packing import pack_table, squeeze
from melonlab.data.table import Column, Table
from melonlab.errors import MelonError
from melonlab.lab.calls import lessons
from melonlab.lab.links import opened
from melonlab.lab.session import Session
from melonlab.teach.lessons.library import find_lesson
from melonlab.words import LANGUAGES, say

GIF = b"GIF89a\x01\x00\x01\x00\x00\x00\x00;"
CARRIED = "data:image/gif;base64," + base64.b64encode(GIF).decode()


def read(text, top="version = 3", scene="data=weather", end=""):
    page = "[[page]]\ntitle = 'P'\ntext = "
    file = f"{top}\ntitle = 'T'\nscene = '{scene}'\n{page}'First'\n{page}'''{text}'''\n{end}"
    return lessons.open_file(Session(), file.encode())


def blocks(text, **parts):
    lesson = read(text, **parts)["lesson"]
    return lessons.page(opened({"lesson": lesson}).finish(), lesson, 2, "en")["blocks"]


def outline(part):
    """Each kind but plain text as kind[what it holds]."""
    if isinstance(part, list):
        return "".join(map(outline, part))
    if part["kind"] == "list":
        return f"list {part['start']}[{'|'.join(map(outline, part['items']))}]"
    inner = outline(part["spans"]) if "spans" in part else part.get("text") or "=".join(part["parts"])
    return {"text": inner, "paragraph": f"{inner}¶"}.get(part["kind"], f"{part['kind']}[{inner}]")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- a\n- {{rows}}\n  3. c", "list None[a¶|14 3. c¶]"),
        ("3. a\n   - b\n4. c", "list 3[a¶list None[b¶]|c¶]"),
        ("    indented,\n    as TOML often is", "indented, as TOML often is¶"),
        ("# Why\n*so* **{{rows}}**", "heading[Why]emphasis[so] strong[14]¶"),
        ("按**{{chosen}}**划分，2 ** 3 ** 4", "按strong[outlook]划分，2 ** 3 ** 4¶"),
        (r"$a_1 * b_1 * \{c\}$ is \$5", r"math[a_1 * b_1 * \{c\}] is $5¶"),
        (r"$\frac{{{rows}}}{2} = 7$", r"formula[\frac{14}{2}=7]"),
        ("`$x {{rows}}`\n```python\na  = {{b}} # $\n```", "code[$x {{rows}}]¶listing[a  = {{b}} # $]"),
        ("<b onclick=x>a</b> &amp;\n\n<script>", "<b onclick=x>a</b> &amp;¶<script>¶"),
        ("[{{rows}} *rows*](#step=1)", "link[14 emphasis[rows]]¶"),
    ],
)
def test_markdown(text, expected):
    assert outline(blocks(text)) == expected


@pytest.mark.parametrize("top", ["", "version = 1", "version = 2"])
def test_an_earlier_lesson_reads_as_it_did(top):
    plain = ["2 * 3 * 4, 2*3*4, a_b_c, _d_", "1. one", "# two", "- <b>", r"`e` [f](g) ![h](i) \* \\"]
    assert outline(blocks("\n\n".join([*plain, "**j**"]), top=top)) == "¶".join([*plain, "strong[j]", ""])


def test_a_value_from_a_table_is_never_read_as_markdown():
    name = "![*a*](https://example.org/a.png) `b` $ **"
    table = Table([Column.nominal(name, "xxyy"), Column.nominal("class", "ppqq")])
    scene = f"model=id3&data=table&table={pack_table(table)}"
    assert blocks("{{chosen}}", scene=scene)[0]["spans"] == [{"kind": "text", "text": name}]


@pytest.mark.parametrize("href", ["https://example.org/a?b=c#d", "http://example.org", "#lesson=gain&page=2"])
def test_a_link_keeps_its_address(href):
    assert blocks(f"[a]({href})")[0]["spans"][0]["href"] == href


def test_an_image_is_carried_by_the_line_that_the_dialog_writes_or_in_place_or_as_svg():
    svg = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    end = f"[images]\n{lessons.image_line(Session(), '西瓜 1.gif', GIF)}\nplan = '{svg}'"
    spans = blocks(f"![a](西瓜-1.gif)![b]({CARRIED})![c](plan)", end=end)[0]["spans"]
    drawn = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    assert [(span["text"], span["source"]) for span in spans] == [
        ("a", CARRIED),
        ("b", CARRIED),
        ("c", drawn),
    ]
    with pytest.raises(MelonError, match="under 150 kB"):
        lessons.image_line(Session(), "large.gif", GIF + bytes(150_000))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[a](javascript:alert(1))", "link"),
        ("[a](notes.html)", "link"),
        ("[a](//example.org)", "link"),
        ("<mailto:a@example.org>", "link"),
        (f"[a]({CARRIED})", "link"),
        ("![a](https://example.org/a.png)", "image_remote"),
        ("![a](far)", "image_remote"),
        ("![a](a.png)", "image_absent"),
        ("![a](data:text/html;base64,PGI+)", "image_kind"),
        ("![a](data:image/png;base64,A)", "image_kind"),
        pytest.param(f"![a]({CARRIED})" * 21, "images", id="many images"),
        pytest.param("*" * 3000 + "a" + "*" * 3000, "nesting", id="deep emphasis"),
        ("- costs $5", "dollar"),
        ("- *{{leafs}}*", "vocabulary"),
    ],
)
def test_a_mistake_is_named_with_its_page(text, code):
    found = read(text, end="[images]\nfar = '//example.org/a.png'")
    assert (found["mistake"]["key"], found["page"]) == (f"error.lesson_{code}", 2)
    assert all(say(lang, found["mistake"]["key"], **found["mistake"]["values"]) for lang in LANGUAGES)


def test_a_link_that_no_file_made_cannot_fetch_either():
    page = {"title": "P", "text": "![a](https://example.org/a.png)"}
    lesson = squeeze(json.dumps({"lesson": {"version": 3, "title": "T", "page": [page]}}).encode())
    with pytest.raises(MelonError, match="fetches nothing"):
        lessons.page(Session().open({}), lesson, 1, "en")


@pytest.mark.parametrize(
    ("top", "scene", "end", "shows"),
    [
        ("", "", "", [[], []]),
        ("", "&show=plot,timeline", "", [["plot", "timeline"]] * 2),
        ("show = ['tree']", "&show=plot", "scene = 'show=table+rules'", [["tree"], ["table", "rules"]]),
        ("show = ['tree']", "", "show = []\nscene = 'show=table'", [["tree"], []]),
    ],
)
def test_a_page_shows_what_it_names_or_else_what_its_lesson_does(top, scene, end, shows):
    found = read("a", top=top, scene=f"data=weather{scene}", end=end)
    assert found["shows"] == [page.show for page in find_lesson(found["lesson"]).pages] == shows
