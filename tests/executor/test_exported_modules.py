"""Translated modules follow the schema, and PyOpenCL can launch them from their two files."""

import copy
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema
import numpy as np
from pyopencl_host import Module

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ["CLEAT_TEST_DATA"])
SCHEMA = json.loads((ROOT / "executor/metadata/module.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


class Schema(unittest.TestCase):
    def test_is_a_schema(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)

    def test_holds_for_every_module(self):
        with tempfile.TemporaryDirectory() as folder:
            examples = list((ROOT / "kernels/examples").glob("*.cpp"))
            for source in examples:
                subprocess.run([os.environ["CLEAT_TRANSLATOR"], source, "-o", folder], check=True)
            places = [Path(folder), DATA, ROOT / "tests"]
            files = [file for place in places for file in place.rglob("*.json")]
            modules = [file for file in files if b'"cleat.module"' in file.read_bytes()]
            self.assertGreater(len(modules), len(examples))
            for file in modules:
                with self.subTest(file.name):
                    VALIDATOR.validate(json.loads(file.read_bytes()))

    def test_refuses_faults(self):
        module = json.loads((DATA / "version_1.json").read_bytes())

        def is_valid_with(path, value):
            changed = copy.deepcopy(module)
            place = changed["kernels"][0]
            for key in path[:-1]:
                place = place[key]
            place[path[-1]] = value
            return VALIDATOR.is_valid(changed)

        condition = ["requirements", 0, "condition"]
        self.assertTrue(is_valid_with(condition, ["!", ["convert", "int", 1.5]]))
        self.assertFalse(is_valid_with(condition, ["!", ["+", 1]]))
        self.assertFalse(is_valid_with(condition, ["convert", "pair", 1]))
        self.assertFalse(is_valid_with(["parameters", 1, "mode"], "up"))
        self.assertFalse(is_valid_with(["variants", 0, "arguments", 0], {"role": "integer"}))


class PyOpenCL(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.module = Module(DATA / "suite.json")

    def test_saxpy(self):
        x = np.arange(1009, dtype=np.float32)
        y = np.ones_like(x)
        self.module.run("saxpy", 2, x, y)
        np.testing.assert_array_equal(y, 2 * x + 1)

    def test_printing(self):
        script = f"""
import numpy as np
from pyopencl_host import Module
module = Module({str(DATA / "talkers.json")!r})
module.run("talkers::grid", range=[2, 2])
module.run("talkers::floats", np.array([1.5], np.float32))
module.run("talkers::count", np.array([7], np.int32))
"""
        printed = subprocess.check_output([sys.executable, "-c", script], text=True)
        self.assertRegex(printed, r"^0,0 0,1 1,0 1,1 1.500000 1.50{49} 00000001.5 0x1.8p\+0 -1.5 ")
        self.assertIn("the number 7,", printed)

    def test_matmul(self):
        a = np.arange(35, dtype=np.float32).reshape(5, 7)
        b = np.arange(21, dtype=np.float32).reshape(7, 3)
        c = np.zeros((5, 3), np.float32)
        self.module.run("matmul", a, b, c)
        np.testing.assert_array_equal(c, a @ b)
        with self.assertRaisesRegex(ValueError, "requires"):
            self.module.run("matmul", a, a, c)

    def test_structs(self):
        items = np.zeros(3, self.module.dtype("shapes::padded"))
        items["tail"] = [1, 2, 3]
        self.module.run("move", (7, [0, 1.5], 10), 1, True, items)
        self.assertEqual(items["tail"].tolist(), [11, 12, 13])
        self.assertEqual(items["xy"][2].tolist(), [0, 1.5])
        self.assertEqual(items["tag"][2], 7)

    def test_packed_values(self):
        values = np.zeros(600, np.int32)
        self.module.run("unpack", (np.arange(600),), 5, values)
        np.testing.assert_array_equal(values, np.arange(600) + 5)

    def test_groups(self):
        total = np.zeros((), np.int32)
        self.module.run("sum_groups", np.arange(101, dtype=np.int32), (16,), total, group=(16,))
        self.assertEqual(total, 5050)
        image = np.arange(16, dtype=np.int32).reshape(2, 8)
        self.module.run("flip_tiles", image)
        self.assertEqual(image[0].tolist(), [11, 10, 9, 8, 15, 14, 13, 12])

    def test_failure(self):
        with self.assertRaisesRegex(RuntimeError, r"suite.cpp:\d+: .*value != 0"):
            self.module.run("invert", np.zeros(2, np.int32), np.zeros(2, np.int32))


if __name__ == "__main__":
    unittest.main()
