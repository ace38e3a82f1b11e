"""Keeps the workbench to those who were given its addresses, and its pages to themselves."""

import re
import secrets
from collections.abc import Sequence

from flask import Flask, Response, abort, g, request

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")  # any port, as an SSH tunnel may change it
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",  # or the browser would keep notes on disk
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Each reviewer has a token, which both admits a request and says whose it is."""

    def __init__(self, app: Flask, reviewers: Sequence[str]) -> None:
        self.tokens = {reviewer: secrets.token_urlsafe(32) for reviewer in reviewers}
        self.token = self.tokens[reviewers[0]]
        self._tickets: set[str] = set()
        app.before_request(self._check)
        app.after_request(self._finish)

    def ticket(self) -> str:
        """A token that admits the first reviewer once. Other users can read a browser's command line."""
        self._tickets.add(ticket := secrets.token_urlsafe(32))
        return ticket

    def _check(self) -> None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if not _LOOPBACK.fullmatch(host):
            abort(403, "The workbench answers only at 127.0.0.1 and localhost.")
        if origin != f"http://{host}" and (origin is not None or request.method not in ("GET", "HEAD")):
            abort(403, "The workbench takes requests only from its own pages.")
        given = request.args.get("token", "")
        g.signing_in = self._owner(self.token if given in self._tickets else given)
        self._tickets.discard(given)
        g.reviewer = g.signing_in or self._owner(request.cookies.get(_cookie_name(), ""))
        if not g.reviewer:
            abort(403, "Open the whole address that chartsift workbench printed. It changes at each start.")
        g.admitted = True

    def _owner(self, given: str) -> str | None:
        for reviewer, token in self.tokens.items():
            if secrets.compare_digest(given.encode(errors="replace"), token.encode()):
                return reviewer
        return None

    def _finish(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        if g.get("signing_in"):
            response.set_cookie(_cookie_name(), self.tokens[g.signing_in], httponly=True, samesite="Strict")
        return response


def _cookie_name() -> str:
    """Cookies do not tell ports apart, and two workbenches may be open."""
    return f"chartsift-{request.environ['SERVER_PORT']}"
