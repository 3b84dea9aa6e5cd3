"""The `worksheet` assignment."""
