"""Runs every benchmark, and so reproduces each figure in docs/benchmarks.md.

Needs the medspacy extra. Takes --data FOLDER, and --quick for smaller inputs.
"""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    failed = []
    for script in sorted(Path(__file__).parent.glob("*.py")):
        if script.name != Path(__file__).name and not script.name.startswith("_"):
            print(f"\n== {script.stem}", flush=True)
            if subprocess.run([sys.executable, script, *sys.argv[1:]]).returncode:
                failed.append(script.stem)
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
