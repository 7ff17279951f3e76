"""Read word lists as people publish them: decode the bytes, recognise the format, and pick out the words."""
