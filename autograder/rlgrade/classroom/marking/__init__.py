"""Written answers' marks: reading markers' sheets, and merging them with what is stored."""
