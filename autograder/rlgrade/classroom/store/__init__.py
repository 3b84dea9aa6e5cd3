"""The out folder: what it keeps of a class, and in which formats."""
