"""Running student code in another process, which is sent arguments and sends back values."""
