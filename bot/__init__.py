"""The Absurdle application. Nothing in this package is a public API."""
