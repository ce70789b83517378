"""A few seeded cases of scripts/crash_test.py, which also kills the server and fills its disk."""

import random

import pytest

from scripts.crash_test import Rig


@pytest.fixture(scope="module")
def rig(database, tmp_path_factory):
    return Rig(tmp_path_factory.mktemp("faults"), documents=8, method="graph")


@pytest.mark.parametrize(("fault", "seed"), [("kill", 1), ("interrupt", 3), ("disconnect", 4)])
def test_a_broken_command_loses_nothing_and_can_be_run_again(rig, fault, seed):
    assert rig.trial("add", fault, random.Random(seed)) in ("stopped", "finished")
