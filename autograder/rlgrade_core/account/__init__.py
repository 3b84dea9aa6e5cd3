"""The search for the bugs that explain a wrong function."""
