"""Desk actions on a large night beside a small one. Run: uv run python benchmarks/desk.py

Each action is a real request to `homegame serve`. The two nights take turns, so that a busy
machine slows both alike, and each has its stated number of lines halfway through the run.
"""

import argparse
import json
import time
from collections import defaultdict
from statistics import fmean, median

import httpx
import psutil

from benchmarks.scratch import empty_site
from tests.servers import Homegame

SIZES = {"small": (20, 200), "large": (200, 2000)}  # Players, and lines in the ledger.


def measure(address: str, server: psutil.Process, rounds: int) -> dict[str, object]:
    from benchmarks.desk_night import LINES_A_ROUND, DeskNight  # noqa: PLC0415 (it needs Django)

    nights = {
        size: DeskNight(players, lines - rounds * LINES_A_ROUND // 2)
        for size, (players, lines) in SIZES.items()
    }
    queries = {size: night.count_queries() for size, night in nights.items()}
    wall, cpu = (defaultdict[tuple[str, str], list[float]](list) for _kind in range(2))
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        for _round in range(rounds):
            for size, night in nights.items():
                for name, path, data in night.round():
                    used, started = sum(server.cpu_times()[:2]), time.perf_counter()
                    answer = client.request(
                        "POST" if data else "GET", path, data=data, headers=night.headers
                    )
                    wall[name, size].append((time.perf_counter() - started) * 1000)
                    cpu[name, size].append((sum(server.cpu_times()[:2]) - used) * 1000)
                    answer.raise_for_status()
    actions = {
        name: {
            **{f"{size}_ms": round(median(wall[name, size]), 1) for size in SIZES},
            "ratio": round(median(wall[name, "large"]) / median(wall[name, "small"]), 2),
            # The system counts a process's time in coarse ticks, which only a mean evens out.
            **{f"{size}_cpu_ms": round(fmean(cpu[name, size]), 1) for size in SIZES},
            **{f"{size}_queries": queries[size][name] for size in SIZES},
        }
        for name in queries["small"]
    }
    return {
        "actions": actions,
        "worst_ratio": max(action["ratio"] for action in actions.values()),
        "queries_grow": any(queries["large"][name] > queries["small"][name] for name in actions),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21, choices=range(1, 41), metavar="1-40")
    rounds = parser.parse_args().rounds
    with empty_site(), Homegame() as server:
        print(json.dumps(measure(server.direct, psutil.Process(server.process.pid), rounds)))


if __name__ == "__main__":
    main()
