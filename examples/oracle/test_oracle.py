"""Checks the oracle against the stored traces, and that compare.py can fail. Usage: python3 -B test_oracle.py"""

import copy
import json
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from compare import compare
from recorder import SOURCE
from trace_format import OracleError, to_int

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


def receive(*lengths, qp="qp0"):
    sges = [{"addr": 1, "length": length, "lkey": 1} for length in lengths]
    return {"do": "post_recv", "qp": qp, "wrs": [{"wr_id": 1, "sges": sges}]}


def inline_send(*pieces):
    return {
        "do": "post_send",
        "qp": "qp0",
        "wrs": [{"wr_id": 1, "opcode": "send", "flags": ["inline"], "inline": pieces}],
    }


def completion(cqe):
    write = {"do": "device_write", "region": "cq0.ring", "offset": 0, "hex": cqe.hex()}
    return write, {"do": "poll_cq", "cq": "cq0", "max": 1}


def written(result, region):
    """The start of a region, with what a step has changed in it."""
    data = bytearray(512)
    for entry in result["memory"]:
        if entry["region"] == region:
            data[entry["offset"] : entry["offset"] + len(entry["hex"]) // 2] = bytes.fromhex(entry["hex"])
    return data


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

    def run_on(self, device, *steps):
        """Runs steps on the queues of a stored trace: qp0 and qp1 are of the device's two types."""
        return oracle.replay(self.build, load(f"{device}/traces/requests.json") | {"steps": steps})["steps"]

    def test_efa_loses_an_empty_receive_and_cuts_a_long_one(self):
        empty, long = self.run_on("efa", receive(), receive(0x10000))
        self.assertEqual((empty["posted"], empty["memory"]), (1, []))
        self.assertEqual(written(long, "qp0.rq")[10:12], bytes(2))

    def test_bnxt_re_spreads_inline_pieces_and_overruns_its_slot(self):
        pieces, long = self.run_on("bnxt_re", inline_send("aa", "bb"), inline_send("cc" * 112))
        self.assertEqual(written(pieces, "qp0.sq")[32:49], b"\xaa" + bytes(15) + b"\xbb")
        self.assertEqual(written(long, "qp0.sq")[256:272], b"\xcc" * 16)

    def test_bnxt_re_loses_bits_of_a_senders_number(self):
        handle = to_int(load("bnxt_re/traces/requests.json")["qps"]["qp1"]["params"]["handle"])
        cqe = struct.pack("<8xQ6xHII", handle, 0x3456, 5, 0xFF << 24)
        *_, poll = self.run_on("bnxt_re", receive(8, qp="qp1"), *completion(cqe))
        self.assertEqual(poll["wcs"][0]["src_qp"], 0x183456)

    def test_irdma_repeats_a_buffer_for_an_empty_receive(self):
        _, empty = self.run_on("irdma", receive(77), receive())
        self.assertEqual(written(empty, "qp0.rq")[256 + 12], 77)

    def test_irdma_reports_a_write_with_immediate_data_as_a_send(self):
        qp = load("irdma/traces/requests.json")["qps"]["qp0"]
        cqe = struct.pack("<8xQ4xIQ", to_int(qp["params"]["handle"]), qp["qpn"], 1 << 63 | 0x0B << 56 | 1 << 50)
        *_, poll = self.run_on("irdma", receive(8), *completion(cqe + struct.pack("<24xQ", 3 << 62)))
        self.assertEqual((poll["wcs"][0]["opcode"], poll["wcs"][0]["flags"]), ("recv", ["with_imm"]))

    def test_irdma_posts_a_write_on_a_datagram_qp(self):
        write = {"wr_id": 1, "opcode": "rdma_write", "ah": "ah0", "sges": []}
        self.assertEqual(self.run_on("irdma", {"do": "post_send", "qp": "qp1", "wrs": [write]})[0]["posted"], 1)


if __name__ == "__main__":
    unittest.main()
