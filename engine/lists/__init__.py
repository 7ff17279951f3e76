"""Read a word list as people save it: decode it, split it into rows, take the column of words, and clean each cell."""
