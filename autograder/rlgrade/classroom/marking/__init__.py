"""Marks for written answers and code: reading markers' sheets, and merging them with the stored."""
