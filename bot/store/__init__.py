"""Every line of SQL. A query is a plain function of a connection, which `Database.read` or `.write` runs."""
