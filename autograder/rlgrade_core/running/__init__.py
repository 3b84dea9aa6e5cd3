"""The judge's side of a worker: starting it, sending it arguments and reading back values."""
