"""A package, so that its browser closes before the tests that use the ORM."""
