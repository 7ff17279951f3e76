"""The use cases. They take ids and words, return plain results, and raise a `Refusal` when nothing was changed."""
