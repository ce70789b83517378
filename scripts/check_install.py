"""Installs the last commit from a wheel and from a git URL, outside the checkout, and uses it as a new user would.

    python scripts/check_install.py [--python PATH] [--user NAME]

The user has an empty home, so everything is downloaded afresh. Root must name another user, who can run PATH.
"""

import argparse
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[1]
#: Variables that would lead back to the caller's own files or server.
NOT_INHERITED = ("SEMGRAPH_", "NEO4J_", "XDG_", "PYTHON", "VIRTUAL_ENV", "HF_HOME")
LEAST_ACCURACY = 0.8


class NewUser:
    def __init__(self, home: Path, name: str | None) -> None:
        self.home = home
        self.programs = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
        environment = {key: value for key, value in os.environ.items() if not key.startswith(NOT_INHERITED)}
        self._options: dict[str, Any] = {"cwd": home, "env": environment | {"HOME": str(home)}, "text": True}
        if name:
            import pwd

            account = pwd.getpwnam(name)
            self._options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
            for path in (home, *home.rglob("*")):
                os.lchown(path, account.pw_uid, account.pw_gid)

    def start(self, program: str, *words: object, **streams: Any) -> subprocess.Popen[str]:
        return subprocess.Popen([self.programs / program, *map(str, words)], **streams, **self._options)

    def run(self, program: str, *words: object, fails: bool = False) -> str:
        """What it printed; for a command that should fail, its message."""
        began = time.monotonic()
        process = self.start(program, *words, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, messages = process.communicate()
        command = " ".join(map(str, (Path(program).name, *words))).replace(str(self.home), "~")
        print(f"{time.monotonic() - began:6.1f} s  {command}", flush=True)
        check(bool(process.returncode) == fails and "Traceback" not in messages, f"{output}\n{messages}")
        return messages if fails else output

    def rows(self, *words: object) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run("semgraph", *words, "--format", "jsonl").splitlines()]


def check(condition: object, otherwise: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {otherwise}")


def check_main_job(user: NewUser, library: str) -> None:
    lines = (user.home / "examples" / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    labels = {record["id"]: record["labels"] for record in map(json.loads, lines)}
    rows = user.rows("categorize", "examples/documents", "--taxonomy", "examples/taxonomy.yaml", "--library", library)
    right = sum(row["best_guess"] in labels[row["id"]] for row in rows)
    check(right >= LEAST_ACCURACY * len(labels), f"only {right} of {len(labels)} examples are right")
    check(
        "Soccer" in user.run("semgraph", "explain", "cup-final.txt", "--library", library), "explain names no category"
    )
    check({"name": library} in user.rows("cypher", "library/names"), "a shipped Cypher file gave no such library")
    user.run("semgraph", "results", "--library", library, "-o", f"{library}.xlsx")


def check_page(user: NewUser, library: str) -> None:
    server = user.start("semgraph", "serve", "--library", library, "--port", 0, "--no-open", stdout=subprocess.PIPE)
    try:
        address = server.stdout.readline().strip() if server.stdout else ""
        check(address.startswith("http://127.0.0.1:"), "serve printed no address")
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        files = re.findall(r'(?:src|href)="/?([\w.-]+\.(?:js|css|svg))"', fetch(address).read().decode())
        check(files, "the page loads no script")
        for name in (*files, "api/openapi.json"):
            check(fetch(f"{address}/{name}").read(), f"{name} is empty")
        print(f"          the page and {len(files)} of its files were served", flush=True)
    finally:
        server.send_signal(signal.SIGTERM)
        server.wait()


def check_installs(user: NewUser, python: str) -> None:
    user.run(python, "-m", "venv", "venv")
    user.run("pip", "wheel", "--no-deps", "--wheel-dir", "wheels", "./source")
    [wheel] = (user.home / "wheels").glob("*.whl")
    user.run("pip", "install", wheel)
    size = sum(path.lstat().st_size for path in (user.home / "venv").rglob("*"))
    print(f"          the base install takes {size / 1e6:,.0f} MB", flush=True)
    try:
        check_main_job(user, "from-wheel")
        check('"web" extra' in user.run("semgraph", "serve", fails=True), "serve does not name its extra")
        user.run("pip", "install", f"{wheel}[web]")
        check_page(user, "from-wheel")

        user.run("pip", "install", "--force-reinstall", "--no-deps", f"git+{(user.home / 'source').as_uri()}")
        check_main_job(user, "from-git")
        check_page(user, "from-git")
    finally:
        user.run("semgraph", "db", "stop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--user")
    args = parser.parse_args()
    if os.name != "nt" and os.geteuid() == 0 and not args.user:
        parser.error("as root, give --user NAME, such as nobody")
    # The space is there because people's home folders have them.
    with tempfile.TemporaryDirectory(prefix="new user ") as folder:
        home = Path(folder).resolve()
        subprocess.run(["git", "clone", "--quiet", "--no-hardlinks", CHECKOUT, home / "source"], check=True)
        shutil.copytree(home / "source" / "examples", home / "examples")
        check_installs(NewUser(home, args.user), shutil.which(args.python) or args.python)
    print("Both installs work.")


if __name__ == "__main__":
    main()
