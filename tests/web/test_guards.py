"""Every request here goes to a server of the test's own, on loopback. Only the headers name other places."""

import http.client
import signal
import subprocess
import sys

import httpx
import pytest

from semgraph.web.guards import MAX_REQUEST_BYTES
from semgraph.web.listening import address_of, listen

CORRECTION = {"id": "comet.txt", "categories": ["Tax"]}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1.other.example:80"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_change(api, library, headers):
    responses = [api.get("documents", headers=headers), api.post("correct", json=CORRECTION, headers=headers)]
    assert [each.status_code for each in responses] == [403, 403]
    assert not any("access-control-allow-origin" in each.headers for each in responses)
    assert library.summary().confirmed == 0


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9000", "127.0.0.1:9000", "[::1]:9000"])
def test_loopback_names_pass_on_any_port_as_through_a_tunnel(api, host):
    assert api.get("summary", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


def test_a_token_guards_the_whole_api_but_not_the_pages_files(address_with_token, token):
    with httpx.Client(base_url=address_with_token, headers={"Host": "box.example"}, trust_env=False) as client:
        right = {"Authorization": f"Bearer {token}"}
        for path, methods in client.get("/api/openapi.json", headers=right).json()["paths"].items():
            assert {client.request(method, path).status_code for method in methods} == {401}
        for wrong in (f"Bearer {token}x", f"Basic {token}", "Bearer", "Bearer é".encode()):
            assert client.get("/api/summary", headers={"Authorization": wrong}).status_code == 401
        assert client.get("/api/summary", headers=right).status_code == 200
        assert client.get("/api/summary", headers=right | {"Origin": "http://other.example"}).status_code == 403
        assert "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]


def test_only_the_pages_own_files_are_served(api, address):
    assert api.get(f"{address}/main.js").headers["Content-Type"].startswith("text/javascript")
    assert {api.get(f"{address}/{path}").status_code for path in ("app.py", "..%2Fapp.py", "docs")} == {404}


def test_an_oversized_request_is_refused_before_its_body_is_sent(address):
    connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)
    connection.request("POST", "/api/suggest", headers={"Content-Length": str(MAX_REQUEST_BYTES + 1)})
    assert connection.getresponse().status == 413
    connection.close()


def test_an_oversized_request_of_unstated_length_is_refused(api):
    chunks = (b" " * 100_000 for _ in range(MAX_REQUEST_BYTES // 100_000 + 1))
    response = api.post("suggest", content=chunks, headers={"Content-Type": "application/json"})
    assert response.status_code == 413
    assert "Send fewer" in response.json()["error"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--host", "0.0.0.0"], "SEMGRAPH_TOKEN"),
        (["--host", ""], "SEMGRAPH_TOKEN"),
        (["--token", "short"], "16 to 500"),
        (["--library", "nowhere"], 'no library "nowhere"'),
    ],
)
def test_serve_refuses_to_start(cli, database, options, words):
    outcome = cli("serve", "--port", 0, *options, env={"SEMGRAPH_TOKEN": ""})
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert words in outcome.stderr


def test_serve_names_the_way_round_a_taken_port(cli):
    with listen("127.0.0.1", 0, None) as taken:
        assert "--port 0" in cli("serve", "--port", address_of(taken).rpartition(":")[2]).stderr


def test_serve_listens_on_loopback_until_interrupted(scratch):
    command = [sys.executable, "-c", "from semgraph.cli import main; main()", "serve", "--port=0", "-l", scratch.name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert httpx.get(f"{address}/api/libraries", timeout=60, trust_env=False).json()["default"] == scratch.name
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
            assert process.returncode == 0
        finally:
            process.kill()
