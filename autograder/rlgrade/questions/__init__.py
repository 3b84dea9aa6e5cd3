"""Assignments whose answers are typed, not programmed. It knows no particular question."""
