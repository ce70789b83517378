import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from semgraph import downloads
from semgraph.downloads import Download, fetch
from semgraph.errors import UnavailableError

CONTENT = b"a jar" * 1000


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A local server that gives its `replies` in turn, and 404 after them."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not server.replies:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(server.replies.pop(0))

        def log_message(self, *_):
            pass

    monkeypatch.setenv("SEMGRAPH_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "RETRY_SECONDS", 0)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("SEMGRAPH_MAVEN_URL", f"http://127.0.0.1:{server.server_port}/")
        digest = hashlib.sha256(CONTENT).hexdigest()
        server.jar = Download(downloads.maven_url("a.jar"), Path("jars/a.jar"), digest, len(CONTENT))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_cut_download_is_fetched_again_and_then_needs_no_network(mirror):
    mirror.replies = [CONTENT[:100], CONTENT]
    [path] = fetch("a jar", [mirror.jar])
    assert path.read_bytes() == CONTENT
    assert fetch("a jar", [mirror.jar]) == [path]


def test_file_damaged_in_the_cache_is_replaced(mirror):
    mirror.replies = [CONTENT, CONTENT]
    [path] = fetch("a jar", [mirror.jar])
    path.write_bytes(CONTENT.upper())
    assert fetch("a jar", [mirror.jar])[0].read_bytes() == CONTENT


@pytest.mark.parametrize(("replies", "cause"), [([CONTENT.upper()] * 3, "SHA-256"), ([], "404")])
def test_failed_download_names_its_cause_and_leaves_no_file(mirror, tmp_path, replies, cause):
    mirror.replies = list(replies)
    with pytest.raises(UnavailableError, match=cause):
        fetch("a jar", [mirror.jar])
    assert list((tmp_path / "jars").iterdir()) == []
