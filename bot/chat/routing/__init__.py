"""Takes each interaction to the feature that handles it."""
