"""The `planning` assignment."""
