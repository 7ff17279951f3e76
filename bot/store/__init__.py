"""All the SQL, behind the typed methods of `Store`. Code outside this package never sees a row or a column name."""
