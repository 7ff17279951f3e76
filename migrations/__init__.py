"""The database's schema, as numbered SQL files. One that has been released is never edited."""
