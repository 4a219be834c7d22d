"""Runs the benchmarks that are named, or all of them."""

import subprocess
import sys

NAMES = ("startup", "response", "solver", "judges", "deals", "scale")

if __name__ == "__main__":
    chosen = sys.argv[1:] or NAMES
    if unknown := set(chosen) - set(NAMES):
        sys.exit(f"There is no benchmark called {min(unknown)}. Choose from: {', '.join(NAMES)}.")
    for name in chosen:
        print(f"\n== {name}", flush=True)
        # A process each, or one benchmark's peak memory would be counted as the next one's.
        program = f"from benchmarks.{name} import main; main()"
        if status := subprocess.run([sys.executable, "-c", program], check=False).returncode:
            sys.exit(status)
