"""Lessons, exercises and worksheets."""
