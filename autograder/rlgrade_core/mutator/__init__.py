"""The small edits that can be made to a piece of code."""
