"""The kinds of arguments and results. `inputs.py` and `outputs.py` choose among them."""
