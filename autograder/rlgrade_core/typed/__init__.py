"""Reading typed answers, as people write them. It solves nothing."""
