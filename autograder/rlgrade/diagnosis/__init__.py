"""Finding which mistakes a function behaves like, and the smallest example of them."""
