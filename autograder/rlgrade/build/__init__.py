"""Building what students and Gradescope are given."""
