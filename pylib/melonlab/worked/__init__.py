"""Steps turned into formulas and words."""
