"""The files of the built-in data sets."""
