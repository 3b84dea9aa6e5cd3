"""Reading what a platform exports, and adding it to the class that a folder holds."""
