"""The parts of build.py. They use the standard library alone, except where a module says otherwise."""
