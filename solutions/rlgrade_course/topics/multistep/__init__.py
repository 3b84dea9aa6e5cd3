"""The parts and mistakes of n-step returns, λ-returns and traces.

The topic's models are in `models/multistep.py`, and its cases in `cases/multistep.py`.
"""
