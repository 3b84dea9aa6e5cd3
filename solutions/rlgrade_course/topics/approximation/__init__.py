"""The parts and mistakes of function approximation.

The topic's models are in `models/approximation.py`, and its cases in `cases/approximation.py`.
"""
