"""From stored results and adjustments to each student's score, with notes for staff."""
