"""Checks the oracle against the stored traces, and that compare.py can fail. Usage: python3 -B test_oracle.py"""

import copy
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from compare import compare
from recorder import SOURCE
from trace_format import OracleError

import oracle
from devices import DEVICES, TIMED

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent / "devices"


def load(name):
    return json.loads((EXAMPLES / name).read_text())


def flip(entry, byte, bit):
    data = bytearray.fromhex(entry["hex"])
    data[byte] ^= 1 << bit
    entry["hex"] = data.hex()


class OracleTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.build = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="oracle build ")))
        subprocess.run(["make", "-s", "-C", HERE, f"OUT={cls.build}"], check=True)
        cls.trace = load("erdma/traces/opcodes.json")
        cls.output = oracle.replay(cls.build, cls.trace)
        kinds = [step["do"] for step in cls.trace["steps"]]
        cls.post, cls.poll = kinds.index("post_send"), kinds.index("poll_cq")

    def faults_after(self, change):
        output = copy.deepcopy(self.output)
        change(output["steps"])
        return "\n".join(compare(self.trace, output))

    def test_stored_traces_are_what_the_providers_do(self):
        traces = [load(path) for path in EXAMPLES.glob("*/traces/*.json")]
        recorded = [trace for trace in traces if trace["source"] == SOURCE]
        self.assertEqual({trace["device"] for trace in recorded}, set(DEVICES))
        for trace in recorded:
            with self.subTest(device=trace["device"], about=trace["about"]):
                self.assertEqual(compare(trace, oracle.replay(self.build, trace)), [])
                self.assertEqual(oracle.record(self.build, copy.deepcopy(trace)), trace)

    def test_a_seed_always_gives_the_same_trace(self):
        for device in DEVICES:
            first, again, other = (oracle.random_trace(self.build, device, seed, 40) for seed in (1, 1, 2))
            self.assertEqual(first, again)
            self.assertNotEqual(first["steps"], other["steps"])

    def test_the_benchmark_gives_the_harder_cases_only_when_asked(self):
        usual = ["write_1", "write_32", "inline_send_1", "cas_1", "recv_1", "recv_32", "poll_1", "poll_32"]
        harder = ["varying_inline_1", "mixed_kinds_1", "sparse_poll_1"]
        for device in TIMED:
            for names, options in (usual, {}), (harder, {"cases": "harder", "seconds": 0.01}):
                with self.subTest(device=device, **options):
                    report = oracle.bench(self.build, device, 1, **options)
                    self.assertEqual([case["case"] for case in report["cases"]], names)

    def test_the_benchmark_times_datagrams_and_shared_receives(self):
        for device in "hns", "hns-hip09", "mlx5":
            report = oracle.bench(self.build, device, 1, cases="ud-srq")
            self.assertEqual([case["case"] for case in report["cases"]], ["ud_send_1", "srq_recv_1"])

    def test_a_bit_of_a_write_request_matters_unless_it_is_unused(self):
        unused = {*range(28, 32), *range(48, 64)}
        for byte in range(64):
            for bit in range(8):
                faults = self.faults_after(
                    lambda steps, byte=byte, bit=bit: flip(steps[self.post]["memory"][0], byte, bit)
                )
                self.assertEqual(faults.count(f"qp0.sq[{byte}]"), byte not in unused, (byte, bit))

    def test_each_kind_of_mismatch_is_named(self):
        stray = {"region": "qp0.rq", "offset": 3, "hex": "00"}
        changes = {
            "the output has 12": lambda steps: steps.__delitem__(slice(12, None)),
            "the trace has": lambda steps: steps.append({}),
            "lacks error": lambda steps: steps[self.post].pop("error"),
            "lacks memory": lambda steps: steps[self.poll].pop("memory"),
            'error is "EINVAL"': lambda steps: steps[self.post].update(error="EINVAL"),
            "posted is 0": lambda steps: steps[self.post].update(posted=0),
            "qp0.sq_dbrec[0]": lambda steps: steps[self.post]["memory"].pop(),
            "qp0.rq[3] changed": lambda steps: steps[self.post]["memory"].append(stray),
            "inside a region": lambda steps: steps[self.post]["memory"].append(stray | {"offset": 1 << 20}),
            "wcs has 0": lambda steps: steps[self.poll]["wcs"].clear(),
            "wcs[0] lacks byte_len": lambda steps: steps[self.poll]["wcs"][0].pop("byte_len"),
            "wcs[0].wr_id is 1": lambda steps: steps[self.poll]["wcs"][0].update(wr_id=1),
            "wcs[0].flags": lambda steps: steps[self.poll]["wcs"][0].update(flags=["with_imm"]),
        }
        for message, change in changes.items():
            with self.subTest(message):
                self.assertIn(message, self.faults_after(change))

    def test_the_recorder_notices_the_erdma_provider_overrunning_its_ring(self):
        trace = load("erdma/traces/overflow.json")
        small = {"wr_id": 1, "opcode": "send", "flags": [], "sges": []}
        large = {"wr_id": 2, "opcode": "send", "flags": ["inline"], "inline": ["ab" * 96]}
        wrs = [small] * (trace["qps"]["qp0"]["sq_depth"] - 1)
        trace["steps"] = [{"do": "post_send", "qp": "qp0", "wrs": each} for each in (wrs, [large])]
        with self.assertRaisesRegex(OracleError, "not its to write"):
            oracle.record(self.build, trace)


if __name__ == "__main__":
    unittest.main()
