"""A site and a laptop in one database, with the test client for the network between them."""

from urllib.parse import urlsplit

import pytest
from django.test import Client

from tournament.core.changes import Actor
from tournament.core.jobs import run_standing_jobs
from tournament.laptop.borrowing import client
from tournament.laptop.borrowing.actions import borrow
from tournament.laptop.borrowing.status import site_status
from tournament.lending.loans import lend
from tournament.models import Borrowing, Event
from tournament.web.access import organiser_of


class Wire:
    def __init__(self, administrator):
        self.administrator = administrator
        self.requests = []
        # "down" loses requests, and "deaf" loses the answers to updates.
        self.fault = ""

    def post(self, link, query, body):
        self.requests.append((link, query, body))
        if self.fault == "down":
            raise ConnectionRefusedError
        answer = self.deliver(link, query, body)
        if self.fault == "deaf" and body:
            raise TimeoutError
        return answer

    def deliver(self, link, query, body):
        site = Client(enforce_csrf_checks=True)
        response = site.post(f"{urlsplit(link).path}?{query}", body, "application/gzip")
        return response.status_code, response.content

    def link(self, actor: Actor):
        return f"https://site.invalid{lend(actor)}"

    def borrow(self, actor: Actor) -> Actor:
        """Lends the event, and gives the laptop's organiser once the site has heard from it."""
        laptop = organiser_of(self.administrator, borrow(self.administrator, self.link(actor)))
        self.sync(laptop)
        return laptop

    def sync(self, laptop: Actor):
        """Runs the job as if its pause were over, and gives the desk's line."""
        Borrowing.objects.update(asked_at=None)
        run_standing_jobs()
        return site_status(Event.objects.get(pk=laptop.event.pk)).text


@pytest.fixture
def wire(administrator, monkeypatch):
    wire = Wire(administrator)
    monkeypatch.setattr(client, "_post", wire.post)
    return wire
