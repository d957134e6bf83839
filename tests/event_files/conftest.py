import pytest

from tests.event_files.everything import add_everything


@pytest.fixture
def full_world(world):
    """The `world`, in which each stored field has a value somewhere."""
    add_everything(world)
    return world
