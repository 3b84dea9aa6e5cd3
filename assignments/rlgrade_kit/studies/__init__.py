"""The notebooks' experiments, run with the student's own functions.

A hand-out has only its own assignment's module, so none is imported here.
"""
