"""The parts and mistakes of planning with a model.

The topic's models are in `models/planning.py`, and its cases in `cases/planning.py`.
"""
