"""The files that people read: grades.csv, the report, the marking pages and the feedback."""
