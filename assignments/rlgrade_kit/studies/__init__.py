"""The notebooks' experiments, run with the student's own functions.

A hand-out has only the modules that its notebook imports, so none is imported here.
"""
