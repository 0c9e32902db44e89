"""Runs each workload on Coppice and on its peers in turn, and prints the medians and the ratio to
the fastest peer.

It fails if the sides did not do the same work, but not if a ratio misses its target.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import IO, Any

import numpy as np

from workloads import BUILD, WORKLOADS, Side, Workload

SIDES = ("coppice", "peer")
TOLERANCE = 0.01
DEPTH_TOLERANCE = 0.005
# The share of pixels that must be within that. The rest lie on edges, where fill rules differ.
DEPTH_AGREEMENT = 0.995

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


def sides_of(workload: Workload, chosen: str | None) -> list[Side]:
    coppice = [workload.coppice] if chosen != "peer" else []
    peers = [workload.peer, *workload.other_peers] if workload.peer and chosen != "coppice" else []
    return coppice + peers


def measure(sides: list[Side], rounds: int) -> dict[Side, Figures]:
    """The median of each figure of each side."""
    runs = [{side: run_side(side) for side in sides} for _ in range(rounds)]
    return {
        side: {key: statistics.median_low(run[side][key] for run in runs) for key in runs[0][side]}
        for side in sides
    }


def differ(one: float, other: float) -> bool:
    return abs(one - other) > TOLERANCE * max(one, other) or one == 0


def depth_agreement(one: Path, other: Path) -> float:
    """Of the pixels where either side saw a surface, the share at which their depths agree."""
    ours, theirs = np.load(one), np.load(other)
    seen = (ours != 0) | (theirs != 0)
    agree = np.abs(ours - theirs) <= DEPTH_TOLERANCE * ours
    return np.count_nonzero(agree & seen) / max(np.count_nonzero(seen), 1)


def compare_depths(workload: Workload, found: dict[Side, Figures]) -> None:
    """Adds `depth_agreement` to the figures of each peer that saved its depths."""
    ours = workload.coppice.depth_file
    for side, figures in found.items():
        if ours and side.depth_file and workload.coppice in found and side != workload.coppice:
            figures["depth_agreement"] = depth_agreement(ours, side.depth_file)


def mismatches(workload: Workload, found: dict[Side, Figures]) -> list[str]:
    problems = []
    for side, figures in found.items():
        if workload.count and differ(figures["count"], workload.count):
            problems.append(f"{side.name} counted {figures['count']}, not about {workload.count}")
        if (share := figures.get("depth_agreement", 1)) < DEPTH_AGREEMENT:
            problems.append(f"{side.name}'s depths match Coppice's at only {share:.2%} of pixels")
        if side != workload.coppice:
            problems += [
                f"{key} is {figure} for Coppice, but {figures[key]} for {side.name}"
                for key, figure in found.get(workload.coppice, {}).items()
                if (key == "count" or key.endswith("_check")) and differ(figure, figures[key])
            ]
    return problems


def summarise(workload: Workload, found: dict[Side, Figures]) -> Summary:
    peers = {side: figures["value"] for side, figures in found.items() if side != workload.coppice}
    fastest = min(peers, key=lambda side: peers[side], default=workload.peer)
    shown = {role: found[side] for role, side in zip(SIDES, (workload.coppice, fastest))
             if side and side in found}
    summary: Summary = {role: figures["value"] for role, figures in shown.items()}
    summary["unit"] = workload.unit
    if fastest:
        summary |= {"peer_name": fastest.name, "target": workload.target}
    if len(peers) > 1:
        summary["peers"] = {side.name: value for side, value in peers.items()}
    if len(shown) == len(SIDES):
        summary["ratio"] = round(summary["peer"] / summary["coppice"], 3)
    for role, figures in shown.items():
        summary |= {f"{role}_{key}": figure for key, figure in figures.items() if key != "value"}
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
    notes += [f"{peer} takes {value:.4g} {summary['unit']}"
              for peer, value in summary.get("peers", {}).items() if peer != summary["peer_name"]]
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
    sides = {name: sides_of(workload, options.side) for name, workload in chosen.items()}
    build([side for name in chosen for side in sides[name]])

    if not options.json:
        print_row("Workload", "Coppice", "Peer", "Ratio", "Target", "Coppice count", "Peer count",
                  notes="")
    summaries = {}
    problems = []
    for name, workload in chosen.items():
        found = measure(sides[name], options.rounds or workload.rounds)
        compare_depths(workload, found)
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
