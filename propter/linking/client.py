"""Asks a web service one thing at a time, waiting and trying again as it wishes."""

import json
import math
import time
from collections.abc import Callable
from contextlib import closing, suppress
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from SPARQLWrapper import JSON, POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException

from propter.errors import PropterError
from propter.linking.cache import Cache

ATTEMPTS = 4
FIRST_PAUSE = 1.0  # seconds, doubled with each attempt
THROTTLED_PAUSE = 60.0  # after a 429 that names no time, as Wikidata asks
LONGEST_PAUSE = 300.0  # for a longer one, the run ends

# MediaWiki reports errors with status 200. These pass.
_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "cirrussearch-too-busy-error")


class ServiceUnavailable(PropterError):
    """There is no use in asking it anything else for now."""


class RequestFailed(PropterError):
    """One request got no usable reply. Others may."""


class Incomplete(RequestFailed):
    """The service ran out of time or rows, and may manage a smaller request."""


class Client:
    def __init__(
        self, user_agent: str, timeout: float, cache: Cache, notify: Callable[[str], object]
    ) -> None:
        self._user_agent, self._timeout = user_agent, timeout
        self._cache, self._notify = cache, notify

    def get(self, url: str, parameters: dict[str, str]) -> Any:
        headers = {"User-Agent": self._user_agent, "Accept": "application/json"}
        request = Request(url + ("&" if "?" in url else "?") + urlencode(parameters), None, headers)
        return self._ask(url, lambda: urlopen(request, timeout=self._timeout), retry_slow=True)

    def select(self, url: str, sparql: str, is_smallest: bool) -> Any:
        """A query that can be made smaller is not repeated where it was too much."""
        endpoint = SPARQLWrapper(url, returnFormat=JSON, agent=self._user_agent)
        endpoint.setMethod(POST)
        endpoint.setOnlyConneg(True)
        endpoint.setTimeout(math.ceil(self._timeout))
        endpoint.setQuery(sparql)
        return self._ask(url, lambda: endpoint.query().response, is_smallest)

    def _ask(self, url: str, send: Callable[[], HTTPResponse], retry_slow: bool) -> Any:
        failure: PropterError
        for attempt in range(ATTEMPTS):
            self._wait(url)
            try:
                return self._reply(url, send)
            except Incomplete as error:
                if not retry_slow:
                    raise
                failure = error
            except _Busy as error:
                failure = ServiceUnavailable(f"{url} {error}.")
            if attempt + 1 < ATTEMPTS and not self._cache.pause_left(url):
                time.sleep(FIRST_PAUSE * 2**attempt)
        raise failure

    def _wait(self, url: str) -> None:
        seconds = self._cache.pause_left(url)
        if seconds > LONGEST_PAUSE:
            minutes = math.ceil(seconds / 60)
            raise ServiceUnavailable(f"{url} asks not to be called for another {minutes} minutes.")
        if seconds:
            self._notify(f"Waiting {math.ceil(seconds)} s, as {url} asks")
            time.sleep(seconds)

    def _reply(self, url: str, send: Callable[[], HTTPResponse]) -> Any:
        try:
            deadline = time.monotonic() + self._timeout
            with closing(send()) as response:
                body = _read(response, deadline)
            reply = json.loads(body)
        except HTTPError as error:
            with closing(error):
                raise self._refusal(url, error.code, error.headers) from error
        except EndPointInternalError as error:  # how Wikidata reports a query's timeout
            raise self._refusal(url, 500, Message()) from error
        except SPARQLWrapperException as error:  # it keeps neither status nor headers
            raise ServiceUnavailable(f"{url} refused a query: {error.msg}.") from error
        except TimeoutError as error:
            raise Incomplete(f"{url} did not answer in {self._timeout:g} s.") from error
        except URLError as error:
            reason = getattr(error.reason, "strerror", None) or error.reason
            raise ServiceUnavailable(
                f"Cannot reach {url}: {reason}. Is there a network? A file as the catalogue "
                "needs none."
            ) from error
        except (OSError, HTTPException, ValueError) as error:
            raise Incomplete(f"{url} sent a reply that is cut short, or is not JSON.") from error
        self._require_complete(url, response, reply)
        return reply

    def _require_complete(self, url: str, response: HTTPResponse, reply: Any) -> None:
        """Virtuoso, which serves DBpedia, tells of a partial result only in the headers."""
        headers = response.headers
        is_cut = "X-SPARQL-MaxRows" in headers or headers.get("X-SQL-State") == "S1TAT"
        if is_cut or response.status == HTTPStatus.PARTIAL_CONTENT:
            raise Incomplete(f"{url} gave only a part of the result.")
        if isinstance(reply, dict) and (error := reply.get("error")):
            code = error.get("code") if isinstance(error, dict) else error
            if code not in _PASSING_ERRORS:
                raise RequestFailed(f"{url} reported the error {code!r}.")
            self._cache.pause(url, retry_after(headers) or 5 * FIRST_PAUSE)
            raise _Busy(f"is too busy ({code})")

    def _refusal(self, url: str, status: int, headers: Message) -> Exception:
        seconds = retry_after(headers)
        if seconds is not None or status == HTTPStatus.TOO_MANY_REQUESTS:
            self._cache.pause(url, THROTTLED_PAUSE if seconds is None else seconds)
        answered = f"answered with status {status}"
        if status in (429, 502, 503):
            return _Busy(f"keeps answering with status {status}")
        if status >= 500 or status == HTTPStatus.REQUEST_TIMEOUT:
            return Incomplete(f"{url} {answered}.")
        if status in (400, 413, 414):
            return RequestFailed(f"{url} {answered}.")
        return ServiceUnavailable(f"{url} {answered}.")


class _Busy(Exception):
    """The same request may work later."""


def retry_after(headers: Message) -> float | None:
    """In seconds. The header has these, or a date by the server's own clock (RFC 9110)."""
    value = headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value[:9])
    with suppress(ValueError, OverflowError):
        if until := parsedate_tz(value):
            now = parsedate_tz(headers.get("Date", ""))
            return max(mktime_tz(until) - (mktime_tz(now) if now else time.time()), 0)
    return None


def _read(response: HTTPResponse, deadline: float) -> bytes:
    """A socket's timeout starts anew with each byte, so a trickle needs a limit of its own."""
    parts = []
    while part := response.read1(65536):
        parts.append(part)
        if time.monotonic() > deadline:
            raise TimeoutError
    return b"".join(parts)
