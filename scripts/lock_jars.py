"""Resolves the managed server's jars and pins each by size and SHA-256 in semgraph/store/server/jars.lock.

Run it after changing a version below: python scripts/lock_jars.py
"""

import hashlib
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jgo.maven import Artifact, MavenContext

from semgraph.downloads import PARALLEL_DOWNLOADS, maven_url

LOCK = Path(__file__).parents[1] / "semgraph" / "store" / "server" / "jars.lock"
# Each folder of the installation, and what it holds. A jar that two need goes in the first.
FOLDERS = {
    "lib": ["org.neo4j:neo4j:5.26.30", "org.neo4j.client:neo4j-browser:5.24.0"],
    "plugins": ["org.neo4j.gds:proc:2.13.9", "org.neo4j.gds:opengds-extension:2.13.9"],
}


def resolve(context: MavenContext, coordinates: list[str]) -> list[Artifact]:
    roots, others = context.resolver.resolve([context.create_dependency(each) for each in coordinates])
    return [dependency.artifact for dependency in roots + others if dependency.artifact.packaging == "jar"]


def lock_line(folder: str, artifact: Artifact) -> str:
    content = artifact.resolve().read_bytes()
    path = f"{artifact.component.path_prefix.as_posix()}/{artifact.filename}"
    return f"{folder} {path} {len(content)} {hashlib.sha256(content).hexdigest()}\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool:
        context = MavenContext(repo_cache=Path(scratch), remote_repos={"central": maven_url("").rstrip("/")})
        chosen: dict[tuple[str, str, str], tuple[str, Artifact]] = {}
        for folder, coordinates in FOLDERS.items():
            for artifact in resolve(context, coordinates):
                chosen.setdefault((artifact.groupId, artifact.artifactId, artifact.classifier), (folder, artifact))
        lines = sorted(pool.map(lambda choice: lock_line(*choice), chosen.values()))
    LOCK.write_text("# Written by scripts/lock_jars.py: folder, Maven path, bytes, SHA-256.\n" + "".join(lines))
    print(f"Pinned {len(lines)} jars in {LOCK}")


if __name__ == "__main__":
    main()
