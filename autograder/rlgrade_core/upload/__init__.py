"""Finding the work in an upload, and the ways of running it: see docs/submissions.md."""
