"""The interpreter's settings during a long computation."""

import gc
import sys

import pytest

from tournament.core.bulk_work import bulk_work


def test_the_pause_outlasts_an_inner_one_and_ends_even_on_a_failure():
    usual = sys.getswitchinterval()
    with pytest.raises(KeyError), bulk_work():
        with bulk_work():
            pass
        assert not gc.isenabled() and sys.getswitchinterval() < usual
        raise KeyError
    assert gc.isenabled() and sys.getswitchinterval() == pytest.approx(usual, abs=2e-6)
