"""The managed server's configuration, memory and first password."""

import hashlib
import math
import os
import secrets
from pathlib import Path

import psutil

from semgraph.errors import InputError

HOST = "127.0.0.1"
USER = "neo4j"
# The rest of the machine is for the Python process, which holds the encoder and the library's matrices.
MEMORY_SHARE = 0.4
SMALLEST_GB, LARGEST_DEFAULT_GB = 1.0, 5.0
# Of the server's memory; the remainder caches the store's pages.
HEAP_SHARE = 0.6
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
PASSWORD_HASH_ROUNDS = 1024
# Neo4j would reserve over half a gigabyte of disk ahead of need.
NO_PREALLOCATION = {"db.tx_log.preallocate": "false", "db.store.files.preallocate": "false"}


def number_from_environment(variable: str, default: float) -> float:
    text = os.environ.get(variable)
    try:
        number = float(text or default)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise InputError(f'{variable} is "{text}". Give a number above 0, or unset it.')
    return number


def memory_megabytes() -> tuple[int, int]:
    """The heap and the page cache."""
    machine = psutil.virtual_memory().total
    if CONTAINER_LIMIT.exists() and (limit := CONTAINER_LIMIT.read_text().strip()).isdigit():
        machine = min(machine, int(limit))
    default = min(MEMORY_SHARE * machine / 2**30, LARGEST_DEFAULT_GB)
    total = 1024 * max(number_from_environment("SEMGRAPH_SERVER_GB", default), SMALLEST_GB)
    return int(total * HEAP_SHARE), int(total * (1 - HEAP_SHARE))


def write_configuration(home: Path, plugins: Path, bolt_port: int, http_port: int) -> None:
    bolt, http = f"{HOST}:{bolt_port}", f"{HOST}:{http_port}"
    # Browser loads trackers and fonts from outside whatever its own settings say. This policy stops it.
    browser_policy = (
        f"default-src 'self'; connect-src 'self' ws://{bolt}; img-src 'self' data:; font-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; worker-src 'self' blob:; frame-ancestors 'none'"
    )
    settings = {
        "server.default_listen_address": HOST,
        "server.default_advertised_address": HOST,
        "server.bolt.enabled": "true",
        "server.bolt.listen_address": bolt,
        "server.bolt.advertised_address": bolt,
        "server.http.enabled": "true",
        "server.http.listen_address": http,
        "server.http.advertised_address": http,
        "server.directories.plugins": plugins.as_posix(),
        "server.memory.pagecache.size": f"{memory_megabytes()[1]}m",
        "dbms.security.auth_enabled": "true",
        "dbms.security.procedures.unrestricted": "gds.*",
        "dbms.security.http_static_content_security_policy_header": browser_policy,
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        # Old transaction logs serve only backups and clusters, and would keep the text of removed documents.
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.rotation.size": "64m",
        "db.checkpoint.iops.limit": "-1",
        # A stop would otherwise wait ten seconds for silence on the network.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        "internal.dbms.dump_diagnostics": "false",
        # A full disk tears the log's last, unacknowledged entry, and Neo4j would then refuse to start for good.
        # With this it cuts the log there, and keeps the cut part in a zip file beside the store.
        "internal.dbms.tx_log.fail_on_corrupted_log_files": "false",
        **NO_PREALLOCATION,
    }
    for folder in ("conf", "web", "logs"):
        (home / folder).mkdir(exist_ok=True)
    write_settings(home / "conf" / "neo4j.conf", settings)


def write_settings(file: Path, settings: dict[str, str]) -> None:
    lines = [f"{name}={value}\n" for name, value in settings.items()]
    file.write_text("# Rewritten at every start.\n" + "".join(lines), encoding="utf-8")


def write_first_password(home: Path, password: str) -> None:
    """Writes what `neo4j-admin dbms set-initial-password` would, with no password on a command line."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(PASSWORD_HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    file = home / "data" / "dbms" / "auth.ini"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"{USER}:SHA-256,{digest.hex()},{salt.hex()},{PASSWORD_HASH_ROUNDS}:\n")
