"""The `prediction` assignment."""
