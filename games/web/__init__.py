"""All that reads an HTTP request: the API, the pages and the admin."""
