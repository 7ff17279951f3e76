"""Every line of SQL, behind the typed methods of `Store`. Rows and column names go no further."""
