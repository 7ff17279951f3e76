"""Word lists as people publish them: their bytes, their forms, the words in them, and a host's folder of them."""
