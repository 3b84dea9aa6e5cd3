"""Who the students are, what they handed in, and their lines in a gradebook: plain data."""
