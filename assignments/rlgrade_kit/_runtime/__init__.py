"""Internal: what the self-check and the grader share. Students' code imports nothing from here."""
