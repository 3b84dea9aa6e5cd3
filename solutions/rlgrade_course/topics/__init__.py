"""What the bank's exercises share: parts, the mistakes made in them, models and cases."""
