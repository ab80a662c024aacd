"""Templates, scripts and styles. The rules live on the server."""
