"""The `multistep` assignment."""
