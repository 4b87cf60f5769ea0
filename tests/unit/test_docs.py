"""The manual's examples run.

A page's ``python`` blocks share one namespace, and ``melonlab`` commands in its shell blocks run in turn with
them. Each line of an ``output`` block must have been printed by the block before it. A block is passed over
only under a comment ``<!-- not run: why -->``.
"""

import io
import shlex
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import melonlab as ml
from melonlab.cli import main
from melonlab.export.predictions import spreadsheet_csv

ROOT = Path(__file__).parents[2]
FILES = {"melons.csv": "watermelon-2.0", "penguins.csv": "penguins", "new.csv": "penguins"}


def examples(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "fence" and not (before and before.content.startswith("<!-- not run:")):
            if token.info in ("python", "output"):
                yield token.info, token.content
            elif commands := [line for line in token.content.splitlines() if line.startswith("melonlab ")]:
                yield "shell", commands


def run_command(line):
    command, _, target = line.partition(" > ")
    with redirect_stdout(io.StringIO()) as output:
        assert main(shlex.split(command, comments=True)[1:]) == 0, line
    if target:
        Path(target.split()[0]).write_bytes(output.getvalue().encode())
    else:
        print(output.getvalue())


PAGES = [
    page for page in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]) if any(examples(page))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for file, dataset in FILES.items():
        Path(file).write_bytes(spreadsheet_csv(ml.load_dataset(dataset)).encode())
    namespace = {"__name__": "__main__"}
    for kind, example in examples(page):
        printed = capsys.readouterr().out.splitlines()
        if kind == "python":
            exec(compile(example, page.name, "exec"), namespace)
        elif kind == "shell":
            for line in example:
                run_command(line)
        else:
            assert [line for line in example.splitlines() if line not in printed] == []
