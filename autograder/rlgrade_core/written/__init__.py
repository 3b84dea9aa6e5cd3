"""Finding written answers in an upload, with their pictures."""
