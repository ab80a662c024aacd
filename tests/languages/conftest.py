from tests.support.pages import phones

__all__ = ["phones"]
