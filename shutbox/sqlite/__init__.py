"""Django's SQLite backend, made to keep its files private and to notice damage."""
