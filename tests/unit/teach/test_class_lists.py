"""A class list, as a lecturer types or exports it."""

import pytest

from melonlab.errors import MelonError
from melonlab.teach.homework.handout import read_class


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Ada Lovelace\nAlan Turing\n", ["Ada Lovelace", "Alan Turing"]),
        ("Lovelace, Ada\nTuring, Alan\n", ["Lovelace, Ada", "Turing, Alan"]),
        ("Student 1\nStudent 2\n", ["Student 1", "Student 2"]),
        ("Name\nNA\nnull\n", ["NA", "null"]),
        ("Student list\n\nFirst name;Last name;ID number;Email\nA;B;01;a@b.c\n", ["01"]),
        ("Surname;First name\nLee;Ann\nLee;Bo\n", ["Lee Ann", "Lee Bo"]),
        ("Given name,Family name\nAnn,Lee\nAnn,Wu\n", ["Ann Lee", "Ann Wu"]),
        ("Students\nAnn\n", ["Ann"]),
    ],
)
def test_class_lists(text, students):
    assert [pupil["student"] for pupil in read_class(text.encode())] == students


@pytest.mark.parametrize(
    "text",
    [
        "a\nb\nA\n",
        "student,variant\na,400\n",
        "student,x\n,1\n",
        "a\t1\nb\t2\n",
        "name\n",
        "Apellido;Nombre\nLee;Ann\n",
    ],
)
def test_class_lists_that_would_mislead_are_refused(text):
    with pytest.raises(MelonError):
        read_class(text.encode())
