"""Test cases, and deciding whether a student's results are right on them."""
