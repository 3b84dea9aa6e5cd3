"""The ways in which a student's work is driven. Each is a subclass of `BaseExercise`."""
