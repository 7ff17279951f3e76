"""SQLite itself: connections, batched commits, migrations, and the care of the file."""
