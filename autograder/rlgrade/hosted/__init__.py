"""What runs inside Gradescope's or otter's container: see docs/gradescope.md."""
