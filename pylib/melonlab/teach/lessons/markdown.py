"""A lesson's text as Markdown. It becomes typed data and never HTML, so it can neither run nor fetch."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NotRequired, TypedDict

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from ...errors import MelonError
from ...worked.document import Formula, Paragraph, Span
from ...worked.writer import Writer
from .images import image_source
from .text import Measure, displayed, write_spans

MOST_IMAGES = 20  # on a page: one image, named ten thousand times, would fill the memory
MOST_LEVELS = 20
_LIVE = re.compile(r"\{\{[^{}]*\}\}|\$(?:\\.|[^\\$])+\$", re.DOTALL)
_SAFE_LINK = re.compile(r"https?://[^/]|#.", re.IGNORECASE)


class Styled(TypedDict):
    kind: Literal["emphasis", "link"]
    spans: list["Phrase"]
    href: NotRequired[str]


class Verbatim(TypedDict):
    kind: Literal["code", "listing"]  # within a line, and on lines of its own
    text: str


class Illustration(TypedDict):
    kind: Literal["image"]
    text: str  # says what it shows
    source: str  # always a data: address


class Items(TypedDict):
    kind: Literal["list"]
    start: int | None  # None for bullets
    items: list[list["Passage"]]


class Phrases(TypedDict):
    kind: Literal["paragraph", "heading"]
    spans: list["Phrase"]


Phrase = Span | Styled | Verbatim | Illustration
Passage = Phrases | Paragraph | Formula | Verbatim | Items


def _live(state: StateInline, silent: bool) -> bool:
    """A formula or a quantity is one token, so that a * or _ within it is no emphasis."""
    if found := _LIVE.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("live", "", 0).content = found[0]
        state.pos = found.end()
    elif state.src[state.pos] == "$":
        raise MelonError("lesson_dollar", text=state.src.strip()[:60])
    return found is not None


def _bold(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space before ``**{{leaves}}**``, and Chinese has none."""
    start, known = state.pos, len(state.delimiters)
    if not (state.src.startswith("**", start) and emphasis.tokenize(state, silent)):
        return False
    for delimiter in state.delimiters[known:]:
        delimiter.open = bool(state.src[state.pos : state.pos + 1].strip())
        delimiter.close = bool(state.src[start - 1 : start].strip())
    return True


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True  # so that a link which we refuse is named as a mistake, and not left as text


_PARSER = _Parser("zero").enable(
    ["list", "fence", "heading", "reference", "escape", "backticks", "emphasis", "link", "autolink", "image"]
)
_PARSER.inline.ruler.before("emphasis", "live", _live)
_PARSER.inline.ruler.before("emphasis", "bold", _bold)


@dataclass(frozen=True)
class Markdown:
    measure: Measure
    writer: Writer
    images: Mapping[str, str]
    drawn: list[str] = field(default_factory=list)

    def passages(self, text: str) -> list[Passage]:
        return self._passages(_nested(_PARSER.parse(textwrap.dedent(text))))

    def phrases(self, text: str) -> list[Phrase]:
        """For a single line, such as a choice, in which "1." starts no list."""
        return self._phrases(_nested(_PARSER.parseInline(text.strip())))

    def _passages(self, parent: SyntaxTreeNode) -> list[Passage]:
        return [self._passage(node) for node in parent.children]

    def _passage(self, node: SyntaxTreeNode) -> Passage:
        if node.type == "fence":
            return {"kind": "listing", "text": node.content.rstrip("\n")}
        if node.type.endswith("_list"):
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return {"kind": "list", "start": start, "items": list(map(self._passages, node.children))}
        spans = self._phrases(node)
        if node.type == "heading":
            return {"kind": "heading", "spans": spans}
        if len(spans) == 1 and spans[0]["kind"] == "math":
            return displayed(spans[0]["text"])
        return Phrases(kind="paragraph", spans=spans)

    def _phrases(self, parent: SyntaxTreeNode, bold: bool = False) -> list[Phrase]:
        return [phrase for node in parent.children for phrase in self._written(node, bold)]

    def _written(self, node: SyntaxTreeNode, bold: bool) -> Iterator[Phrase]:
        match node.type:
            case "inline" | "strong":
                yield from self._phrases(node, bold or node.type == "strong")
            case "em":
                yield {"kind": "emphasis", "spans": self._phrases(node, bold)}
            case "link":
                yield {"kind": "link", "href": _checked_link(node), "spans": self._phrases(node, bold)}
            case "image":
                source = image_source(_PARSER.normalizeLinkText(str(node.attrs["src"])), self.images)
                self.drawn.append(source)
                if len(self.drawn) > MOST_IMAGES:
                    raise MelonError("lesson_images", limit=MOST_IMAGES)
                yield {"kind": "image", "text": node.content, "source": source}
            case "code_inline":
                yield {"kind": "code", "text": node.content}
            case "live":  # only now are values put in, so that none is ever read as Markdown
                yield from write_spans(node.content, self.measure, self.writer, bold)
            case _ if node.content:
                yield {"kind": "strong" if bold else "text", "text": node.content.replace("\n", " ")}


def _nested(tokens: list[Token]) -> SyntaxTreeNode:
    """The parser limits the depth of lists, but not of emphasis."""
    if any(inner.level > MOST_LEVELS for token in tokens for inner in token.children or ()):
        raise MelonError("lesson_nesting", limit=MOST_LEVELS)
    return SyntaxTreeNode(tokens)


def _checked_link(node: SyntaxTreeNode) -> str:
    if not _SAFE_LINK.match(href := str(node.attrs["href"])):
        raise MelonError("lesson_link", link=href[:60])
    return href
