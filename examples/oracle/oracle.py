"""Runs the real rdma-core providers on in-memory rings. See README.md."""

import argparse
import json
import math
import subprocess
import sys
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from random import Random

from provider import Provider
from random_scenario import index_wrap, random_traffic
from recorder import SOURCE, Recorder
from scenario import Scenario
from suite import scenarios_for
from trace_format import Json, OracleError, dumps

from devices import DEVICES, TIMED


def replay(build: Path, trace: Json) -> Json:
    with closing(Provider(build, trace)) as provider:
        return {"steps": [provider.run(step) for step in trace["steps"]]}


def record(build: Path, trace: Json) -> Json:
    recorder = Recorder(build, trace)
    with closing(recorder.provider):
        for step in trace["steps"]:
            recorder.record(step)
    return trace | {"source": SOURCE}


def random_trace(build: Path, device: str, seed: int, actions: int = 150, long: bool = False) -> Json:
    scenario = Scenario(build, DEVICES[device], Random(f"{device} {seed}"))
    if long:
        index_wrap(scenario)
    else:
        random_traffic(scenario, actions)
    return scenario.finish(f"Random traffic{' across the 16-bit index wrap' if long else ''}, seed {seed}.")


def write_suite(build: Path, device: str, folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    generation = "".join(part + "-" for part in device.split("-")[1:])
    for play in scenarios_for(DEVICES[device]):
        scenario = Scenario(build, DEVICES[device], Random(f"{device} {play.__name__} {seed}"))
        play(scenario)
        name = generation + play.__name__.replace("_", "-")
        (folder / f"{name}.json").write_text(dumps(scenario.finish(play.__doc__ or "")))


def bench(build: Path, device: str, samples: int, seconds: float = 0, cases: str = "bench") -> Json:
    command = ["./provider", cases, device, str(samples), str(seconds)]
    report = json.loads(subprocess.run(command, cwd=build, stdout=subprocess.PIPE, check=True).stdout)
    by_case: dict[str, dict[str, float]] = {}
    for run in report.pop("runs"):
        by_case.setdefault(run["case"], {})[run["api"]] = run["ns"]
    results = [{"case": case, "provider_ns": min(apis.values()), "by_api": apis} for case, apis in by_case.items()]
    return {"device": device, **report, "cases": results}


def duration(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a time above 0")
    return float(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="oracle", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in ("replay", "print what the provider did"), ("record", "print it with expect filled in"):
        commands.add_parser(name, help=purpose).add_argument("trace", type=Path)

    def for_device(name: str, purpose: str, devices: Collection[str] = DEVICES) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose)
        command.add_argument("device", choices=devices)
        return command

    random = for_device("random", "print a recorded random trace")
    random.add_argument("seed", type=int)
    random.add_argument("--actions", type=int, default=150, help="how much traffic (default 150)")
    random.add_argument("--count", type=int, help="print this many, from SEED on, each on one line")
    random.add_argument("--long", action="store_true", help="go on until every 16-bit index has wrapped")
    suite = for_device("suite", "record the directed scenarios into a folder")
    suite.add_argument("folder", type=Path)
    suite.add_argument("--seed", type=int, default=0)
    timing = for_device("bench", "time the provider", TIMED)
    timing.set_defaults(cases="bench")
    others = timing.add_mutually_exclusive_group()
    for name, work in (
        ("harder", "the cases whose lengths, kinds and results vary"),
        ("ud-srq", "a datagram send and a shared receive"),
    ):
        others.add_argument(f"--{name}", dest="cases", action="store_const", const=name, help=f"time {work}")
    amount = timing.add_mutually_exclusive_group()
    amount.add_argument("--samples", type=int, default=100)
    amount.add_argument("--seconds", type=duration, default=0, help="take as many samples as fit in this time")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    try:
        if args.command == "replay":
            print(json.dumps(replay(args.build, json.loads(args.trace.read_bytes()))))
        elif args.command == "record":
            print(dumps(record(args.build, json.loads(args.trace.read_bytes()))), end="")
        elif args.command == "random" and args.count is not None:
            for seed in range(args.seed, args.seed + args.count):
                print(json.dumps(random_trace(args.build, args.device, seed, args.actions, args.long)))
        elif args.command == "random":
            print(dumps(random_trace(args.build, args.device, args.seed, args.actions, args.long)), end="")
        elif args.command == "suite":
            write_suite(args.build, args.device, args.folder, args.seed)
        else:
            print(dumps(bench(args.build, args.device, args.samples, args.seconds, args.cases)), end="")
    except (OracleError, OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"oracle: {error}", file=sys.stderr)
        return 2
    except (KeyError, TypeError) as error:
        print(f"oracle: not a valid trace: {error!r}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
