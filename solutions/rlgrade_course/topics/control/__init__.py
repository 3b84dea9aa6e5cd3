"""The parts and mistakes of learners that act.

The topic's models are in `models/control.py`, and its cases in `cases/control.py`.
"""
