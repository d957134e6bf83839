"""The web servers, and the WSGI layers between them and Django."""
