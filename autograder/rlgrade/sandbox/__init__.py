"""Running student code where it can reach nothing: see docs/confinement.md."""
