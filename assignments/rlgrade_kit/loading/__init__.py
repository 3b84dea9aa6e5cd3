"""Finding the work in an upload and running only what the graded functions need."""
