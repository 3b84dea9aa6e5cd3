"""The grading engine. It knows no particular exercise; `rlgrade.authoring` describes one."""
