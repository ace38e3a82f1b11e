"""Keeps the workbench to the person who started it, and its pages to themselves."""

import re
import secrets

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
    def __init__(self, app: Flask) -> None:
        self.token = secrets.token_urlsafe(32)
        self._tickets: set[str] = set()
        app.before_request(self._check)
        app.after_request(self._finish)

    def ticket(self) -> str:
        """A token that works once, for a browser's command line, which other users can read."""
        self._tickets.add(ticket := secrets.token_urlsafe(32))
        return ticket

    def _check(self) -> None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if not _LOOPBACK.fullmatch(host):
            abort(403, "The workbench answers only at 127.0.0.1 and localhost.")
        if origin != f"http://{host}" and (origin is not None or request.method not in ("GET", "HEAD")):
            abort(403, "The workbench takes requests only from its own pages.")
        given = request.args.get("token", "")
        g.signing_in = self._is_token(given) or given in self._tickets
        self._tickets.discard(given)
        if not g.signing_in and not self._is_token(request.cookies.get(_cookie_name(), "")):
            abort(403, "Open the whole address that chartsift workbench printed. It changes at each start.")
        g.admitted = True

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self.token.encode())

    def _finish(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        if g.get("signing_in"):
            response.set_cookie(_cookie_name(), self.token, httponly=True, samesite="Strict")
        return response


def _cookie_name() -> str:
    """Cookies do not tell ports apart, and two workbenches may be open."""
    return f"chartsift-{request.environ['SERVER_PORT']}"
