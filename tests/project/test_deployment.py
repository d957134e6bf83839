"""The files that a host deploys, tried as far as they can be without a container engine."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.nginx import SITE, nginx_before
from tests.servers import (
    ROOT,
    Server,
    carded_referee,
    eventually,
    first_administrator,
    link_in,
    missing,
    scratch_database,
    with_final,
)

DOCKERFILE = (ROOT / "Dockerfile").read_text()
SECURE = {"X-Forwarded-Proto": "https"}

pytestmark = pytest.mark.slow


def compose_config(folder, **variables):
    shutil.copy(ROOT / "docker-compose.yml", folder)
    for command in (["docker", "compose"], ["docker-compose"]):
        if (
            shutil.which(command[0])
            and subprocess.run([*command, "version"], capture_output=True).returncode == 0
        ):
            environment = {"PATH": os.environ["PATH"], **variables}
            return subprocess.run(
                [*command, "config"], cwd=folder, env=environment, capture_output=True, text=True
            )
    return missing("Docker Compose")


def test_compose_is_valid_and_has_no_default_secret(tmp_path):
    assert "POSTGRES_PASSWORD" in compose_config(tmp_path, HANABI_URL=f"https://{SITE}").stderr
    done = compose_config(tmp_path, HANABI_URL=f"https://{SITE}", POSTGRES_PASSWORD="chosen")
    assert done.returncode == 0, done.stderr
    assert "PGPASSWORD: chosen" in done.stdout
    assert "HANABI_SERVER: gunicorn" in done.stdout


def test_the_image_starts_and_passes_its_health_check_on_postgresql(tmp_path):
    program, verb = json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.M)[1])
    python, *check = json.loads(re.search(r"^HEALTHCHECK .*? CMD (.*)", DOCKERFILE, re.M)[1])
    assert (verb, python, re.findall(r"^USER (.*)", DOCKERFILE, re.M)) == ("serve", "python", ["hanabi"])
    with scratch_database() as url:
        if url is None:
            pytest.skip("It needs PostgreSQL: run the tests under scripts/with-postgresql.")
        password = urlsplit(url).password
        variables = {"DATABASE_URL": url.replace(f":{password}@", "@"), "PGPASSWORD": password}
        command = [str(Path(sys.executable).with_name(program))]
        with Server(tmp_path, command=command, HANABI_URL=f"https://{SITE}", **variables) as server:
            assert subprocess.run([sys.executable, *check], env=server.environment).returncode == 0
            assert server.run("administrator_link").stdout.startswith(f"https://{SITE}/links/account/")
        assert (
            subprocess.run([sys.executable, *check], env=server.environment, capture_output=True).returncode
            == 1
        )


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with with_final(Server(tmp_path_factory.mktemp("hosted"), HANABI_URL=f"https://{SITE}")) as server:
        yield server


@pytest.fixture(scope="module")
def nginx(hosted):
    with nginx_before(hosted, hosted.folder) as nginx:
        yield nginx


@pytest.fixture(scope="module")
def desk(hosted):
    return first_administrator(hosted, {"Host": SITE, "Origin": f"https://{SITE}", **SECURE})


def test_hosted_mode_passes_the_deployment_checks_and_knows_its_hosts(hosted):
    hosted.run("check", "--deploy", "--fail-level", "WARNING")
    assert hosted.get("/health/").headers["Server"] == "gunicorn"
    assert hosted.get("/", {"Host": SITE}).headers["Location"] == f"https://{SITE}/"
    assert hosted.get("/", {"Host": SITE, **SECURE}).status == 200
    assert hosted.get("/", {"Host": "other.example.org", **SECURE}).status == 400
    assert "/links/" not in hosted.output


def test_nginx_absorbs_the_audience_and_nothing_private(nginx, desk):
    get, board = nginx.get, "/events/final/?lang=fr"
    replies = [get(board, Accept_Encoding="br, gzip") for _ in range(30)]
    assert "HIT" in {reply.headers["X-Cache"] for reply in replies}
    assert not any("Set-Cookie" in reply.headers for reply in replies)
    assert gzip.decompress(replies[-1].body) == get(board).body
    assert get(board, If_None_Match=replies[-1].headers["ETag"]).status == 304
    for private in ("/events/final/", "/sign-in/", "/time/"):
        assert {get(private).headers["X-Cache"] for _ in range(5)} == {"MISS"}

    assert "s-maxage=1" in replies[-1].headers["Cache-Control"].split(", ")
    desk.post("/events/final/desk/announcement/", text="Pause café")
    assert eventually(lambda: "Pause café" in get(board).text)


def test_nginx_logs_no_secret_link(hosted, nginx):
    link, log = link_in(hosted.run("administrator_link").stdout), hosted.folder / "access.log"
    assert nginx.get(link).status == nginx.get("/sign-in/?after").status == 200
    eventually(lambda: "/sign-in/?after" in log.read_text())
    assert link not in log.read_text()


def test_staff_polls_get_304_through_nginx_until_something_changes(nginx, desk):
    for visitor, page in ((desk, "desk"), (carded_referee(desk, "final", "Rémi"), "referee")):
        address, cookie = f"/events/final/{page}/?lang=fr", f"sessionid={visitor.cookies['sessionid']}"
        poll = partial(nginx.get, address, Cookie=cookie, Accept_Encoding="gzip")
        etag = poll().headers["ETag"]
        assert [poll(If_None_Match=etag).status for _ in range(3)] == [304] * 3
        assert nginx.get(address, If_None_Match=etag).status in (302, 403)
        desk.post("/events/final/desk/announcement/", text=page)
        assert poll(If_None_Match=etag).status == 200


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT], check=True
    )
    return next(folder.glob("*.whl"))


@pytest.mark.installs
@pytest.mark.parametrize("source", [wheel, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_an_install_elsewhere_serves_the_demo(tmp_path, source):
    programs = tmp_path / "environment" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", source(tmp_path)], check=True, cwd=tmp_path)
    with Server(tmp_path / "site", "--demo", command=[str(programs / "hanabi-tournament")]) as server:
        board = server.get("/events/finale/?lang=fr").text
        assert "Classement provisoire" in board
        assert "Feu de Bengale" in board
        assets = re.findall(r'"(/static/\S+)"', board)
        assert len(assets) > 5
        assert {server.get(asset).status for asset in assets} == {200}
