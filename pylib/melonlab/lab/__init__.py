"""Scenes, and the small interface that the page calls."""
