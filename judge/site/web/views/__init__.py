"""One function for each route. `web/routes.py` says who may call it."""
