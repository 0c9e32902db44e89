"""Runs each workload on Coppice and on its peer in turn, and prints the medians and their ratio.

It fails if the two sides did not do the same work, but not if a ratio misses its target.
"""

import argparse
import json
import statistics
import subprocess
import sys
from typing import IO, Any

from workloads import BUILD, WORKLOADS, Side, Workload

SIDES = ("coppice", "peer")
TOLERANCE = 0.01

Figures = dict[str, float]
Summary = dict[str, Any]


def output_of(command: list[str], stdout: IO[str] | int) -> str:
    run = subprocess.run(command, text=True, stdout=stdout)
    if run.returncode != 0:
        sys.exit(f"bench.sh: `{' '.join(command)}` failed with status {run.returncode}")
    return run.stdout


def build(sides: list[Side]) -> None:
    if targets := sorted({target for side in sides for target in side.targets}):
        output_of(["cmake", "--build", str(BUILD), "--target", *targets], stdout=sys.stderr)


def run_side(side: Side) -> Figures:
    lines = output_of(list(side.command), stdout=subprocess.PIPE).splitlines()
    figures: Figures = json.loads(lines[-1])
    return figures


def measure(workload: Workload, sides: list[str], rounds: int) -> dict[str, Figures]:
    """The median of each figure of each side."""
    runs = [{side: run_side(getattr(workload, side)) for side in sides} for _ in range(rounds)]
    return {
        side: {key: statistics.median_low(run[side][key] for run in runs) for key in runs[0][side]}
        for side in sides
    }


def differ(one: float, other: float) -> bool:
    return abs(one - other) > TOLERANCE * max(one, other) or one == 0


def mismatches(workload: Workload, found: dict[str, Figures]) -> list[str]:
    problems = [
        f"{side} counted {figures['count']}, not about {workload.count}"
        for side, figures in found.items()
        if workload.count and differ(figures["count"], workload.count)
    ]
    if len(found) == len(SIDES):
        problems += [
            f"{key} is {figure} for Coppice, but {found['peer'][key]} for the peer"
            for key, figure in found["coppice"].items()
            if (key == "count" or key.endswith("_check")) and differ(figure, found["peer"][key])
        ]
    return problems


def summarise(workload: Workload, found: dict[str, Figures]) -> Summary:
    summary: Summary = {side: figures["value"] for side, figures in found.items()}
    summary["unit"] = workload.unit
    if workload.peer:
        summary |= {"peer_name": workload.peer.name, "target": workload.target}
    if len(found) == len(SIDES):
        summary["ratio"] = round(summary["peer"] / summary["coppice"], 3)
    for side, figures in found.items():
        summary |= {f"{side}_{key}": figure for key, figure in figures.items() if key != "value"}
    return summary


def print_row(name: str, *cells: str, notes: str) -> None:
    print(f"{name:<18}" + "".join(f"{cell:>14}" for cell in cells) + f"  {notes}", flush=True)


def print_summary(name: str, summary: Summary) -> None:
    def cell(key: str, form: str) -> str:
        return form.format(summary[key]) if key in summary else "-"

    notes = []
    if "ratio" in summary and summary["ratio"] < summary["target"]:
        notes.append("BELOW TARGET")
    if "coppice_draw_calls" in summary:
        notes.append(f"{summary['coppice_draw_calls']} draw calls")
    if trees := [f"{summary[key]:.1f} ms" for key in summary if key.endswith("_tree_ms")]:
        notes.append(f"trees built in {' and '.join(trees)}")
    if peaks := [f"{summary[key]:.0f} MB" for key in summary if key.endswith("_peak_mb")]:
        notes.append(f"peaks of {' and '.join(peaks)}")
    if "coppice_worst_ms" in summary:
        notes.append(f"worst {summary['coppice_worst_ms']:.1f} ms")
    if "coppice_peak_page_mb" in summary:
        notes.append(f"pages up to {summary['coppice_peak_page_mb']:.0f} MB")
        resident = [f"{summary[key]:.0f}" for key in summary if "_resident_mb_" in key]
        notes.append(f"resident {', '.join(resident)} MB")
    if "peer_name" in summary:
        notes.append(f"against {summary['peer_name']}")
    print_row(
        name,
        *(cell(side, "{:.4g} " + summary["unit"]) for side in SIDES),
        cell("ratio", "{:.2f}x"),
        cell("target", "{}x"),
        *(cell(f"{side}_count", "{:,}") for side in SIDES),
        notes="; ".join(notes),
    )


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench.sh", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--side", choices=SIDES, help="run this side alone")
    parser.add_argument("--rounds", type=int, help="how many times to run each side")
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD",
                        help=f"{', '.join(WORKLOADS)}; the default is all")
    options = parser.parse_intermixed_args()
    if unknown := [name for name in options.workloads if name not in WORKLOADS]:
        parser.error(f"there is no workload {unknown[0]}; there are {', '.join(WORKLOADS)}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def main() -> int:
    options = read_options()
    chosen = {name: WORKLOADS[name] for name in options.workloads or WORKLOADS}
    sides = [options.side] if options.side else list(SIDES)
    present = {name: [side for side in sides if getattr(workload, side)]
               for name, workload in chosen.items()}
    build([getattr(chosen[name], side) for name in chosen for side in present[name]])

    if not options.json:
        print_row("Workload", "Coppice", "Peer", "Ratio", "Target", "Coppice count", "Peer count",
                  notes="")
    summaries = {}
    problems = []
    for name, workload in chosen.items():
        found = measure(workload, present[name], options.rounds or workload.rounds)
        problems += [f"{name}: {problem}" for problem in mismatches(workload, found)]
        summaries[name] = summarise(workload, found)
        if not options.json:
            print_summary(name, summaries[name])
    if options.json:
        print(json.dumps(summaries, indent=2))
    for problem in problems:
        print(f"bench.sh: {problem}", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
