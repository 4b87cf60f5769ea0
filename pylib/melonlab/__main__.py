"""``python -m melonlab``."""

from .cli import main

raise SystemExit(main())
