"""Running a student's function on public cases, twins and hidden cases, and scoring it."""
