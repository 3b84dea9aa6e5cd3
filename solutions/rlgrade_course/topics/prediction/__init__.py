"""The parts and mistakes of Monte Carlo and TD prediction, on which every other topic builds.

The topic's models are in `models/prediction.py`, and its cases in `cases/prediction.py`.
"""
