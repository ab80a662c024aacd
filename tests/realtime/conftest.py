from tests.tables.conftest import desk, other_desk

__all__ = ["desk", "other_desk"]
