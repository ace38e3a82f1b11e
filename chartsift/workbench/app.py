"""Assembles the workbench and serves it on the loopback address."""

import gc
import logging
import os
import socket
import sys
import traceback
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from zlib import crc32

from flask import Flask, Response, g
from waitress import create_server
from werkzeug.exceptions import HTTPException

from chartsift.authoring.watched_files import WatchedPack
from chartsift.errors import ChartsiftError
from chartsift.rules.loading import PACKS, load_pack, shipped_packs
from chartsift.runs.folder import RULES
from chartsift.surveillance.review.sources import LiveReview, Sources, run_folder_in
from chartsift.workbench import assurance, review_pages, try_page
from chartsift.workbench.guard import Guard
from chartsift.workbench.pages import Bench, page

HOST = "127.0.0.1"
_USUAL_PORTS = range(20_000, 30_000)
_MOST_BYTES = 5_000_000


def create_app(sources: Sources | None, rules: str | None, *reviewers: str) -> tuple[Flask, Guard]:
    app = Flask(__name__)
    packs = _packs(sources, rules)
    live = LiveReview(sources) if sources else None
    next(iter(packs.values())).current()  # now, so that the first page does not wait for it
    app.config.update(
        BENCH=Bench(live, packs), MAX_CONTENT_LENGTH=_MOST_BYTES, MAX_FORM_MEMORY_SIZE=_MOST_BYTES
    )
    guard = Guard(app, reviewers)
    app.register_blueprint(review_pages.routes)
    app.register_blueprint(assurance.routes)
    app.register_blueprint(try_page.routes)
    app.register_error_handler(Exception, _failure)
    return app, guard


def serve(app: Flask, guard: Guard, port: int, browser: bool) -> None:
    """Print each reviewer's address, and serve until Ctrl+C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(app, sockets=[_listen(port)], ident="chartsift")
    address = f"http://{HOST}:{server.effective_port}/?token="
    for reviewer, token in guard.tokens.items():
        whose = f" for {reviewer}" if len(guard.tokens) > 1 else ""
        print(f"The workbench{whose} is at {address}{token}")
    print("Stop it with Ctrl+C.", flush=True)
    if browser:
        Thread(target=webbrowser.open, args=[address + guard.ticket()], daemon=True).start()
    gc.freeze()  # or a page would now and then wait while all that was loaded is searched for garbage
    server.run()


def _listen(port: int) -> socket.socket:
    """Without a port, try the same one at each start: a tab keeps what was typed only at its own address."""
    if not port:
        with suppress(OSError):
            return socket.create_server((HOST, _USUAL_PORTS[crc32(os.getcwdb()) % len(_USUAL_PORTS)]))
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise ChartsiftError(f"--port {port}: {cause}; choose another, or leave it out") from None


def _packs(sources: Sources | None, rules: str | None) -> dict[str, WatchedPack]:
    """A page chooses among these by name, so it can never name a file."""
    shipped = {name: PACKS / f"{name}.yaml" for name in shipped_packs()}
    paths = {}
    if rules:
        if not os.path.isfile(rules):
            load_pack(rules)  # refuses an unknown name; the faults of a file are shown on the page
        paths[rules] = shipped.get(rules, Path(rules))
    if sources:
        paths["The run's rules"] = run_folder_in(sources.folder) / RULES
    return {name: WatchedPack(path) for name, path in (paths | {"ssi": shipped["ssi"]} | shipped).items()}


def _failure(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or error.name
    elif isinstance(error, ChartsiftError | OSError):
        status, message = 400, str(error)
    else:  # its message could quote a note, so only its kind and place are told
        print(*traceback.format_tb(error.__traceback__), type(error).__name__, sep="", file=sys.stderr)
        status, message = 500, f"An unexpected {type(error).__name__}. The terminal shows where it arose."
    if not g.get("admitted"):
        return Response(message, status, mimetype="text/plain")
    return Response(page("failure", "This page cannot be shown", None, message=message), status)
