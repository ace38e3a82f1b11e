import socket

import pytest

from chartsift.workbench.app import create_app


@pytest.fixture(scope="module")
def bench():
    return create_app(None, None, "first")


def test_every_address_needs_the_token(bench):
    app, guard = bench
    client = app.test_client()
    for path in [rule.rule.replace("<path:filename>", "workbench.js") for rule in app.url_map.iter_rules()]:
        for query in ("", "?token=", "?token=é"):
            refused = client.get(path + query)
            assert refused.status_code == 403 and guard.token not in str(refused.headers) + refused.text
    welcome = client.get(f"/try?token={guard.token}")
    assert "HttpOnly" in welcome.headers["Set-Cookie"] and "SameSite=Strict" in welcome.headers["Set-Cookie"]
    assert welcome.headers["Cache-Control"] == "no-store"
    assert "script-src 'self';" in welcome.headers["Content-Security-Policy"]
    assert client.get("/try").status_code == 200


def test_the_browser_s_ticket_works_once(bench):
    app, guard = bench
    address = f"/?token={guard.ticket()}"
    assert app.test_client().get(address, follow_redirects=True).status_code == 200
    assert app.test_client().get(address, follow_redirects=True).status_code == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:9000", "Origin": "http://127.0.0.1:9000"}, 200),
        ({"Host": "localhost.invalid", "Origin": "http://localhost.invalid"}, 403),
        ({"Host": "127.0.0.1:9000", "Origin": "http://127.0.0.1:9001"}, 403),
        ({"Origin": "null"}, 403),
        ({}, 403),
    ],
)
def test_host_and_origin_are_checked_even_with_the_token(bench, headers, status):
    app, guard = bench
    assert app.test_client().post(f"/try?token={guard.token}", headers=headers).status_code == status


def test_a_fault_does_not_print_the_note(open_workbench, monkeypatch, capsys):
    monkeypatch.setattr("chartsift.workbench.try_page.account_for", lambda engine, text, *_, **__: {}[text])
    failed = open_workbench().post("/try", data={"text": "a private matter"})
    printed = capsys.readouterr().err
    assert failed.status_code == 500 and "KeyError" in printed
    assert "private" not in printed + failed.text


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = cli("workbench", "--no-browser", "--port", taken.getsockname()[1])
    assert refused.status == 2 and "choose another" in refused.err
