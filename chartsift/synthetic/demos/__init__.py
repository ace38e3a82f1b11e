"""The demos, found by module name. Each module has a `DEMO`."""
