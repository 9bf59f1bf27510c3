"""A request that the site will not serve."""

from http import HTTPStatus


class RefusalError(Exception):
    """Its message is for the person who asked, and says what they can do."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.message = message
