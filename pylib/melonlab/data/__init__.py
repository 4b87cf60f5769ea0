"""Tables: reading, built-in sets, splitting and preparing."""
