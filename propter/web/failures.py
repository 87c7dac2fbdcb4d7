"""Expected failures as HTTP responses: plain text at the endpoint, and JSON in the API."""

import json

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from propter.errors import PropterError
from propter.kb import errors
from propter.kb.inference.judging import UnknownLink

EXPECTED = (PropterError, HTTPException, RequestValidationError)
STATUSES: dict[type, int] = {  # any other is the request's fault: 400
    errors.QueryRefused: 403,
    errors.UnknownDocument: 404,
    UnknownLink: 404,
    errors.KnowledgeBaseBusy: 409,
    errors.QueryTooLarge: 422,
    errors.QueryTimeout: 504,
    errors.MissingKnowledgeBase: 503,
    errors.UnusableKnowledgeBase: 500,
}


def failure(request: Request, error: Exception) -> Response:
    status, message, headers = STATUSES.get(type(error), 400), str(error), None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        message = " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())
    if request.scope["path"].startswith("/api/"):
        return Response(json.dumps({"message": message}), status, headers, "application/json")
    return Response(f"{message}\n".encode(errors="replace"), status, headers, "text/plain")
