"""Guided lessons and the index of the books' examples. Both are data files: see docs/lessons.md."""
