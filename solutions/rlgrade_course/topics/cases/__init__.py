"""Draws and groups of cases that several exercises use."""
