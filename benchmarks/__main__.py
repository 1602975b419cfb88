"""Run every benchmark, or those named, each in a process of its own."""

import argparse
import subprocess
import sys
from pathlib import Path


def main():
    sources = {
        path.stem: path.read_text(encoding="utf-8")
        for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    }
    runnable = [name for name, source in sources.items() if '__name__ == "__main__"' in source]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(runnable))
    parser.add_argument("--quick", action="store_true", help="time samples, where a benchmark can")
    options = parser.parse_args()
    failures = 0
    for name in options.names or runnable:
        print(f"\n## {name}\n", flush=True)
        quick = ["--quick"] if options.quick and "--quick" in sources.get(name, "") else []
        failures += subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *quick]).returncode != 0
    sys.exit(failures)


main()
