"""What an exercise is made of: its cases, its parts and their mistakes, and assignments."""
