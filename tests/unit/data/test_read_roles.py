"""Which column of a file is the target, and which are left out."""

import numpy as np
import pytest

from melonlab import read_table
from melonlab.data.read import read_file
from unit.data.text_files import CLEAN, read, said


@pytest.mark.parametrize(
    ("name", "numbers", "left_out"),
    [
        ("", [1, 2, 3, 5, 6], True),
        ("", [40, 7, 0, 13, 2], True),
        ("X", [*range(1, 9), *range(10, 30)], True),
        ("样本", range(1, 18), True),
        ("n", range(1, 5), True),
        (None, [809939 + 7919 * n * n % 10**5 for n in range(20)], True),
        ("year", range(2001, 2011), False),
        ("age", [1, 2, 3, 5, 8, 13], False),
        (None, [399900 + 7900 * n * n for n in range(20)], False),
        (None, [2104 + 37 * n * n % 900 for n in range(20)], False),
    ],
)
def test_a_first_column_that_numbers_the_rows(name, numbers, left_out):
    header = "" if name is None else f"{name},size,y\n"
    table = read(header + "".join(f"{n},{row % 3 / 2},{'ab'[row % 2]}\n" for row, n in enumerate(numbers)))
    assert table.ignored == (table.names[0],) * left_out
    assert len(said(table, "read.ignored.identifier")) == left_out


def test_with_no_header_a_lone_label_before_measurements_is_the_target():
    assert (
        read("".join(f"{842302 + 731 * n},{'MB'[n % 2]},{n / 7},{n / 9}\n" for n in range(20))).target == "x2"
    )


def test_roles():
    rows = [f'{n},{n % 2},"Doe, Jo {n}",2024-01-{n % 3 + 10},{n * n % 7},,{"SCQ"[n % 3]}' for n in range(12)]
    reading = read_file("\n".join(["PassengerId,Survived,Name,When,Age,Deck,Port", *rows]).encode())
    assert reading.table.target == "Survived"
    assert reading.reasons == {"PassengerId": "identifier", "Name": "text", "When": "date", "Deck": "empty"}
    assert reading.table.xy()[0].names == ["Age", "Port"]


@pytest.mark.parametrize("header", ["x,y", "id,y", "编号,y"])
@pytest.mark.parametrize("count", [10, 100])
def test_the_only_feature_is_kept(header, count):
    table = read(header + "".join(f"\n{x},{x * x / 7}" for x in range(1, count + 1)))
    assert (table.target, table.ignored) == ("y", ())


@pytest.mark.parametrize(
    ("header", "target"),
    [("a,b,c", "c"), ("label,b,c", "label"), ("species,b,c", "species"), ("x,y,c", "c"), ("a,b,id", "b")],
)
def test_the_target(header, target):
    assert read(header + "".join(f"\n{n % 2},{n % 3},{n * n}" for n in range(9))).target == target


def test_a_target_is_called_a_guess_unless_the_user_or_the_format_names_it():
    assert read(CLEAN).notes == ({"key": "read.target_guessed", "values": {"column": "好瓜"}},)
    assert read(CLEAN, target="好瓜").notes == read("1 1:2\n0 1:3\n").notes == ()


def beside_two(header, firsts):
    return read(f"{header},b,y\n" + "".join(f"{a},{i % 3}.5,{'pq'[i % 2]}\n" for i, a in enumerate(firsts)))


SHUFFLED = np.random.default_rng(0).permutation(200).tolist()
ROW_NUMBERS = {
    "R's repeated rows": ('""', ["3", "3.1", "7", "1", "7.1", "9"], ("x1",)),
    "readr's blank name": ("...1", [2, 9, 30, 31], ("...1",)),
    "pandas' third save": ("Unnamed: 0.1", [40, 2, 9, 30], ("Unnamed: 0.1",)),
    "two levels": (",,a", [f"{i // 5},{SHUFFLED[i]},{i % 4}" for i in range(10)], ("x2",)),
    "sorted by another column": ("瓜", [i + 1 for i in SHUFFLED if i < 17], ("瓜",)),
    "sampled": ("Proband", SHUFFLED[:60], ("Proband",)),
    "read and saved again by R": (",X", [f"{i},{x}" for i, x in enumerate(SHUFFLED[:60])], ("x1", "X")),
    "ages": ("age", [18 + i % 50 for i in SHUFFLED[:60]], ()),
    "a few distinct ages": ("age", [18 + i for i in SHUFFLED if i < 50][:20], ()),
    "a short scale from 0": ("dose", range(12), ()),
    "a grid": ("dose", range(0, 120, 2), ()),
}


@pytest.mark.parametrize("kind", ROW_NUMBERS)
def test_row_numbers_are_no_feature_in_any_order_and_measurements_are(kind):
    header, firsts, ignored = ROW_NUMBERS[kind]
    assert beside_two(header, firsts).ignored == ignored


def test_a_counter_is_kept_on_request():
    content = ("hours,b,y\n" + "".join(f"{i},u,{'pq'[i > 4]}\n" for i in range(1, 9))).encode()
    assert (read_table(content).ignored, read_table(content, ignored=[]).ignored) == (("hours",), ())
