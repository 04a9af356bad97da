"""Runs those of rdma-core's tests that tests.txt lists, unchanged, and demands that each reaches generated code.

usage: rdma_core_tests.py FOLDER [NAME_PART]
FOLDER holds the package `tests`. The library must be preloaded.
"""

import ctypes
import importlib
import sys
import types
import unittest
from pathlib import Path
from typing import Any, cast


def generated_calls() -> int:
    count = ctypes.CDLL(None).verbs_preload_calls
    count.restype = ctypes.c_uint64
    return count()


class CountingResult(unittest.TextTestResult):
    calls_before = 0

    def startTest(self, test: unittest.TestCase) -> None:
        self.calls_before = generated_calls()
        super().startTest(test)

    def addSuccess(self, test: unittest.TestCase) -> None:
        calls = generated_calls() - self.calls_before
        if calls == 0:
            self.failures.append((test, "It passed, but made no call of generated code.\n"))
        print(f"{'ok  ' if calls else 'FAIL'} {test.id()}: {calls} calls", flush=True)


def load(folder: Path, names: list[str]) -> unittest.TestSuite:
    # The package's own __init__ imports every test module, which takes long on an emulated processor.
    package = types.ModuleType("tests")
    package.__path__ = [str(folder / "tests")]
    sys.modules["tests"] = package
    sys.path.insert(0, str(folder / "tests"))
    sys.argv[1:] = ["--dev", "rxe0", "--gid", "1"]
    importlib.import_module("args_parser").parser.parse_args()
    return unittest.defaultTestLoader.loadTestsFromNames([f"tests.{name}" for name in names])


def main() -> int:
    folder, part = Path(sys.argv[1]), "".join(sys.argv[2:])
    names = [name for name in Path(__file__).with_name("tests.txt").read_text().split() if part in name]
    runner = unittest.TextTestRunner(sys.stdout, verbosity=0, resultclass=cast(Any, CountingResult))
    result = runner.run(load(folder, names))
    for test, reason in result.skipped:
        print(f"FAIL {test.id()} was skipped: {reason}")
    return 0 if result.wasSuccessful() and not result.skipped and result.testsRun == len(names) > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
