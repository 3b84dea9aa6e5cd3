"""All that is known of the folders of earlier releases."""
