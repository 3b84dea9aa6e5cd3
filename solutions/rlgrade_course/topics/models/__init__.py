"""The algorithms once more, put together from parts that a mistake can change.

With no mistake they equal the reference, which the audit checks. They favour clear working over
speed, and run only on small cases.
"""
