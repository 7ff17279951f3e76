"""The service's shared types. This package imports nothing else of the service."""
