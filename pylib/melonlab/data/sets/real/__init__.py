"""The tables of real measurements. The page downloads this folder when it is first imported."""

from pathlib import Path

FOLDER = Path(__file__).parent
