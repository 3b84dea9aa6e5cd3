"""What happens in the process that runs student code."""
