"""Typed answers: each student's numbers, and the check of an answer's form. It solves nothing."""
