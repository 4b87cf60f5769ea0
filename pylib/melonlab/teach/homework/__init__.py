"""Marking a class's worksheets: from a table of collected answers to a gradebook, feedback and a chart."""
