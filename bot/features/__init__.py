"""One folder for each feature. Each is found by its folder, and registers itself: see docs/development.md."""
