"""The self-check, as `pytest` and a notebook run it."""
