"""Builds both bundles. The Linux one is run as a volunteer would run it; the Windows one can only be read."""

import contextlib
import json
import re
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import pefile
import pytest

from tests.forms import forms_in
from tests.servers import PATIENCE, ROOT, Server, Visitor, missing, open_tables
from tournament.event_files.spreadsheets.writers import Worksheet, write_xlsx

# Those that Windows 10 has in System32. The Visual C++ runtime is not among them.
WINDOWS_OWN = re.compile(
    r"(api-ms-win-[\w-]+|advapi32|bcrypt|bcryptprimitives|cabinet|crypt32|gdi32|iphlpapi|kernel32|msi|ntdll|ole32"
    r"|oleaut32|propsys|psapi|rpcrt4|secur32|shell32|user32|version|winmm|wldap32|ws2_32)\.dll"
)


def build(target, folder, **options):
    command = [sys.executable, "-m", "scripts.bundles", target, "--folder", folder]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, **options)


def built(target, folder):
    if not shutil.which("micromamba"):
        missing("micromamba")
    done = build(target, folder)
    assert done.returncode == 0, done.stderr
    return folder / f"Hanabi-{target}.zip"


def test_without_micromamba_the_build_says_so(tmp_path):
    done = build("windows", tmp_path, env={"PATH": str(tmp_path)})
    assert (done.returncode, done.stderr.split(",")[0]) == (1, "Building a bundle needs micromamba")


def imported_dlls(content):
    binary = pefile.PE(data=content, fast_load=True)
    kinds = ("IMPORT", "DELAY_IMPORT")
    directories = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{kind}"] for kind in kinds]
    binary.parse_data_directories(directories, import_dllnames_only=True)
    entries = (entry for kind in kinds for entry in getattr(binary, f"DIRECTORY_ENTRY_{kind}", ()))
    return {entry.dll.decode().lower() for entry in entries}


@pytest.mark.installs
@pytest.mark.bundles
def test_the_windows_zip_has_every_dll_that_it_imports_and_its_licences(tmp_path):
    path = built("windows", tmp_path)
    assert path.stat().st_size < 60_000_000
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        binaries = [name for name in names if name.endswith((".exe", ".dll", ".pyd"))]
        imports = {PurePosixPath(name.lower()): imported_dlls(archive.read(name)) for name in binaries}

    def is_found(dll, binary):
        """Windows looks beside python.exe and beside the binary, and a wheel adds its own `.libs` folder."""
        folders = [PurePosixPath("hanabi/program"), binary.parent, PurePosixPath(f"{binary.parent}.libs")]
        return WINDOWS_OWN.fullmatch(dll) or any(folder / dll in imports for folder in folders)

    assert {(str(each), dll) for each in imports for dll in imports[each] if not is_found(dll, each)} == set()
    assert "sqlite3.dll" in imports[PurePosixPath("hanabi/program/dlls/_sqlite3.pyd")]
    assert not [name for name in names if name.endswith(".so")]
    # Windows ignores case, and Explorer unzips no path of over 260 characters, the user's folder included.
    assert len({name.lower() for name in names}) == len(names)
    assert max(map(len, names)) < 150
    site = "Hanabi/program/Lib/site-packages"
    assert set(names) >= {
        "Hanabi/Hanabi.bat",
        "Hanabi/licences/python/LICENSE",
        "Hanabi/licences/Django/LICENSE",
        "Hanabi/licences/inter/LICENSE",
        f"{site}/waitress/__init__.py",
        f"{site}/tournament/assets/docs/fr/regionale.md",
        f"{site}/tournament/assets/locale/fr/LC_MESSAGES/django.mo",
    }


class Laptop:
    """The unzipped Linux bundle, on a machine whose path has no Python and whose browser only takes notes."""

    def __init__(self, archive, folder):
        self.bundle = folder / "Téléchargements d'Élodie" / "Hanabi"
        with zipfile.ZipFile(archive) as opened:
            for entry in opened.infolist():
                Path(opened.extract(entry, self.bundle.parent)).chmod(entry.external_attr >> 16)
        (path := folder / "path").mkdir()
        (path / "dirname").symlink_to(shutil.which("dirname"))
        self.opened = folder / "opened"
        (path / "browser").write_text(f'#!/bin/sh\necho "$1" >"{self.opened}"\n')
        (path / "browser").chmod(0o755)
        self.site = Server(folder / "site", command=[self.bundle / "program/bin/python", "-m", "tournament"])
        self.site.environment = {
            "PATH": str(path),
            "HOME": str(folder / "Données d'Élodie"),
            "BROWSER": "browser",
            "HANABI_PORT": str(self.site.port),
        }

    @contextlib.contextmanager
    def double_clicked(self):
        """Gives the path that the browser was asked to open."""
        self.opened.write_text("")
        launcher = [self.bundle / "Hanabi"]
        with subprocess.Popen(launcher, env=self.site.environment, cwd="/", stdin=subprocess.DEVNULL) as run:
            try:
                deadline = time.monotonic() + PATIENCE
                while not self.opened.read_text() and run.poll() is None and time.monotonic() < deadline:
                    time.sleep(0.1)
                yield urlsplit(self.opened.read_text().strip()).path
            finally:
                run.terminate()


class Organiser(Visitor):
    def press(self, path, **fields):
        reply = self.post(path, **fields)
        assert reply.status == 302, reply.text
        return reply.headers["Location"]

    def import_teams(self, path, file):
        reply = self.upload(path, file.name, file.read_bytes())
        [preview] = [form for form in forms_in(None, path, reply.text) if "shown" in form.values][:1]
        self.press(preview.action, **preview.values, confirm="1")

    def json(self, path):
        return json.loads(self.get(path).text)


@pytest.mark.installs
@pytest.mark.bundles
def test_an_event_is_played_through_the_linux_bundle(tmp_path):
    laptop = Laptop(built("linux", tmp_path), tmp_path)
    desk, password = Organiser(laptop.site.port), "feu-de-bengale-25"
    rows = [[f"Équipe {n}", *(f"Joueur {letter}{n}" for letter in "ABCD")] for n in range(1, 5)]
    titles = ["Équipe", *(f"Joueur {n}" for n in range(1, 5))]
    (teams := tmp_path / "équipes.xlsx").write_bytes(write_xlsx([Worksheet("Équipes", titles, rows)]))
    standings = "/api/v1/events/finale/standings"

    with laptop.double_clicked() as first_page:
        assert desk.get("/health/").headers["Server"] == "waitress"
        desk.press(
            desk.arrive(first_page), name="Élodie", username="elodie", password=password, again=password
        )
        desk.press("/new/event/", name="Finale", phase="final", date="2027-05-16")
        desk.import_teams("/events/finale/desk/teams/import/", teams)
        desk.press("/events/finale/desk/rounds/draw/")
        desk.press("/events/finale/desk/deals/rounds/1/generate/")
        desk.press("/events/finale/desk/rounds/1/start/")
        for table in open_tables(desk, "finale"):
            desk.post("/events/finale/referee/entries/", key=table["game"], score=21, **table)
        desk.press("/events/finale/desk/rounds/1/close/")
        desk.press("/events/finale/desk/rounds/reveal/")
        played = desk.json(standings)
        assert [line["total"] for line in played["standings"]] == [21] * 4
        board = desk.get("/events/finale/?lang=fr").text
        assert "Classement provisoire" in board
        assert {desk.get(asset).status for asset in re.findall(r'"(/static/\S+)"', board)} == {200}
        (backup := tmp_path / "sauvegarde.sqlite3").write_bytes(desk.get("/administration/backup/").body)

    export = laptop.site.run("export_event", "finale").stdout
    assert len(re.findall(r"\b[KRBYG][1-5]\b", export)) >= 50
    [database] = tmp_path.rglob("hanabi.sqlite3")
    assert not database.is_relative_to(laptop.bundle)
    database.write_bytes(b"")
    laptop.site.run("restore", backup, "--replace")
    assert laptop.site.run("export_event", "finale").stdout == export
    with laptop.double_clicked():
        assert desk.json(standings) == played
