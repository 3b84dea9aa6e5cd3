"""Finding submissions that are alike. No score depends on it."""
