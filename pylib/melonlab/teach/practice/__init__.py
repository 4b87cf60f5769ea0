"""Practice: the questions that each kind of step asks. questions.py says what a question is."""
