"""Homework files, and the folders that their exercises come from."""
