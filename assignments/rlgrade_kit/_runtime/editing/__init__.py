"""Small edits of code: the one mutator, and what the worker does with it."""
