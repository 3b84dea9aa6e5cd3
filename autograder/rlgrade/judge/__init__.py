"""From an upload to its results."""
