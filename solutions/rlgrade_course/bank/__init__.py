"""One folder for each exercise, study and shared passage. docs/homework.md describes them."""
