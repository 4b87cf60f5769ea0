"""Writes a page's words in the notation of its lesson's version."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...worked.writer import Writer
from .files import Page
from .markdown import Markdown, Passage, Phrase
from .text import Measure, Mention, write_blocks, write_spans

MARKDOWN_SINCE = 3  # in an earlier lesson, 2 * 3 * 4 and a line that begins "1." are just text


@dataclass(frozen=True)
class Prose:
    passages: Callable[[str], Sequence[Passage]]
    phrases: Callable[[str], Sequence[Phrase]]


def prose_of(page: Page, measure: Measure, writer: Writer) -> Prose:
    if page.version < MARKDOWN_SINCE:
        return Prose(
            lambda text: write_blocks(text, measure, writer), lambda text: write_spans(text, measure, writer)
        )
    markdown = Markdown(measure, writer, page.images)
    return Prose(markdown.passages, markdown.phrases)


def mentions_on(page: Page, lang: str) -> list[Mention]:
    """Found by writing the page out, which also raises for any mistake in its words."""
    found = [page.answer] if isinstance(page.answer, Mention) else []
    prose = prose_of(page, found.append, Writer())
    for key, part in page.words(lang).items():
        for text in part if isinstance(part, list) else [part]:
            (prose.passages if key == "text" else prose.phrases)(text)
    return list(dict.fromkeys(found))
