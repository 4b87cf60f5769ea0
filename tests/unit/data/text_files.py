"""A small table as text, and short ways to read one."""

from melonlab.data.read import read_file

HEADER = ["色泽", "density", "income", "好瓜"]
ROWS = [
    ["青绿", "0.697", "1250.5", "是"],
    ["乌黑", "0.774", "-830", "是"],
    ["乌黑", "0.63", "1234567.25", "否"],
    ["青绿", "0.608", "41", "是"],
    ["浅白", "0.556", "9900", "否"],
    ["青绿", "0.403", "15", "是"],
    ["乌黑", "0.481", "7200.8", "否"],
    ["浅白", "0.437", "3", "是"],
]


def lines(delimiter=",", rows=(HEADER, *ROWS), end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def cells(table):
    return {c.name: [None if cell != cell else cell for cell in c.cells().tolist()] for c in table.columns}


def read(text, **options):
    return read_file(text.encode(), **options).table


def column(texts, **options):
    """A column beside a plain one, with the keys of the notes."""
    table = read("a\tb\n" + "".join(f"{text}\tx\n" for text in texts), target="b", **options)
    return cells(table)["a"], [note["key"] for note in table.notes if note["values"].get("column") == "a"]


def said(table, key):
    return [note["values"] for note in table.notes if note["key"] == key]


CLEAN = lines()
