"""Model files, rules and code to take away."""
