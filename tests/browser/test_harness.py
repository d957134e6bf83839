"""The browser fixtures notice what they promise to notice."""

import pytest
from django.contrib.auth import get_user_model
from django.http import HttpResponse
from django.urls import path


def greeting(request):
    page = f"<html lang=en><title>Hello</title><p>{request.user} {request.LANGUAGE_CODE}</p>"
    return HttpResponse(f"<!doctype html>{page}")


def faulty(request):
    return HttpResponse("<!doctype html><html lang=en><title>Faults</title><script>1</script><input>")


urlpatterns = [path("", greeting), path("faulty/", faulty)]
pytestmark = pytest.mark.urls(__name__)


def test_a_page_is_signed_in_on_a_non_secure_origin(open_page, assert_accessible):
    page = open_page(get_user_model().objects.create(username="ada", name="Ada"), "fr", "phone")
    page.goto("/")
    assert page.inner_text("p") == "Ada fr"
    assert page.evaluate("isSecureContext") is False
    assert_accessible(page)


def test_faults_are_noticed(open_page, page_faults, assert_accessible):
    page = open_page()
    page.goto("/faulty/")
    page.evaluate("setTimeout(() => { throw new Error('boom') })")
    with pytest.raises(AssertionError, match="label at"):
        assert_accessible(page)
    violation, error = page_faults
    assert "Content Security Policy" in violation
    assert "boom" in error
    page_faults.clear()
