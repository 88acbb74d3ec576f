import json
from zipfile import ZipFile


def members_of(backup):
    with ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows_of(backup, table):
    return [json.loads(line) for line in members_of(backup)[f"tables/{table}.jsonl"].splitlines()]


def rewritten(backup, folder, edit):
    """A backup with other contents, and checksums that fit them."""
    members = members_of(backup)
    manifest = json.loads(members["manifest.json"])
    edit(members, manifest)
    with ZipFile(folder / "rewritten.zip", "w") as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return folder / "rewritten.zip"
