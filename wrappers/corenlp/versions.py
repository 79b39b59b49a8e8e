"""The pinned versions and checksums of third_party/corenlp.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Build:
    size: int
    sha256: str


@dataclass(frozen=True, slots=True)
class Jar:
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str
    in_zip: Build | None = None  # the makers' own build, where it is not Maven's

    @property
    def builds(self) -> list[Build]:
        return [Build(self.size, self.sha256), *filter(None, [self.in_zip])]

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"


@dataclass(frozen=True, slots=True)
class Pins:
    version: str
    jars: tuple[Jar, ...]
    maven_plugin: str
    zip_url: str
    stanza_version: str
    stanza_sha256: str


@cache
def pins() -> Pins:
    package = Path(__file__).resolve().parent.parent
    in_wheel = package / "third_party"
    folder = in_wheel if in_wheel.is_dir() else package.parent / "third_party"
    table = tomllib.loads((folder / "corenlp.toml").read_text(encoding="utf-8"))
    jars = []
    for entry in table["jars"]:
        group, artifact, version, *classifier = entry["coordinates"].split(":")
        in_zip = Build(**entry["in_zip"]) if "in_zip" in entry else None
        jars.append(
            Jar(group, artifact, version, "".join(classifier), entry["size"], entry["sha256"], in_zip)
        )
    return Pins(
        version=table["version"],
        jars=tuple(jars),
        maven_plugin=table["maven_plugin"],
        zip_url=table["zip"],
        stanza_version=table["stanza"]["version"],
        stanza_sha256=table["stanza"]["sha256"],
    )
