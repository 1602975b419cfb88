"""How quickly the app answers: on a first visit, when seen before, after a restart, and for a class.

Visitors speak the browser's own protocol on loopback, so the times are the server's, without drawing.
"""

import asyncio
import random
import tempfile
import time
from urllib.parse import urlsplit

import numpy as np
import psutil
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tattr.ui.hosting import access
from tests.browser.driver import running_app

PAGES = [
    "accuracy",
    "corpus",
    "fingerprints",
    "passages",
    "attribute",
    "profiles",
    "confounds",
    "translationese",
]
CORPORA = ["gospels", "quixote"]
VIEWS = [f"{page}?corpus={corpus}" for corpus in CORPORA for page in PAGES]
VISITORS = 30


class Visitor:
    def __init__(self, socket):
        self.socket, self.errors, self.page = socket, 0, None

    async def open(self, view):
        """Seconds until the page's heading, its leading sentence and its end."""
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = urlsplit(view)[2:4]
        began, seen = time.perf_counter(), {}
        await self.socket.send(request.SerializeToString())
        while "end" not in seen:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 300))
            element, now = message.delta.new_element, time.perf_counter() - began
            self.errors += element.HasField("exception") or element.alert.format == element.alert.ERROR
            if element.HasField("heading"):
                seen.setdefault("heading", now)
            if 'class="tattr-lead"' in element.html.body:
                seen.setdefault("result", now)
            if (
                message.HasField("script_finished")
                and message.script_finished == message.FINISHED_SUCCESSFULLY
            ):
                seen["end"] = now
        return {"result": seen["end"]} | seen


async def browse(address, views, pause=0.0):
    async with websockets.connect(
        f"ws{address[4:]}/_stcore/stream",
        subprotocols=["streamlit"],
        additional_headers={"Cookie": f"{access.owner_cookie()}={access.secret()}"},
        max_size=None,
        ping_interval=None,
        proxy=None,
    ) as socket:
        visitor, times = Visitor(socket), []
        for view in views:
            times.append(await visitor.open(view))
            await asyncio.sleep(pause * 2 * random.random())
        return times, visitor.errors


async def crowd(address, clicks, pause):
    visits = await asyncio.gather(*(browse(address, clicks(), pause) for _ in range(VISITORS)))
    return [each["end"] for times, _ in visits for each in times], sum(errors for _, errors in visits)


def server():
    return psutil.Process().children()[-1]


def main():
    random.seed(0)
    with tempfile.TemporaryDirectory() as home:
        with running_app(TATTR_HOME=home) as address:
            first, errors = asyncio.run(browse(address, VIEWS))
            alone = sum(each["end"] for each in first[:1])
            again, _ = asyncio.run(browse(address, VIEWS * 5))
            choices = ["classifier=" + name for name in ("svc", "nb", "dt", "lr", "burrows")] + [
                "k=50",
                "k=500",
            ]
            changes = [f"{page}?corpus=quixote&{each}" for each in choices for page in ("accuracy", "corpus")]
            changed, _ = asyncio.run(browse(address, changes))
        with running_app(TATTR_HOME=home) as address:
            restarted, _ = asyncio.run(browse(address, VIEWS))
            clicks, failures = asyncio.run(crowd(address, lambda: random.sample(VIEWS, 10), pause=3))
            burst, more = asyncio.run(crowd(address, lambda: random.sample(VIEWS, 1), pause=0))
            memory = server().memory_info().rss / 1e9
    with tempfile.TemporaryDirectory() as home, running_app(TATTR_HOME=home) as address:
        together, most = asyncio.run(crowd(address, lambda: VIEWS[:1], pause=0))

    print("| View | First: heading | First: result | First: whole page | Again | After a restart |")
    print("|---|--:|--:|--:|--:|--:|")
    for place, view in enumerate(VIEWS):
        usual = np.median([each["end"] for each in again[place :: len(VIEWS)]])
        figures = [
            *(first[place][part] for part in ("heading", "result", "end")),
            usual,
            restarted[place]["end"],
        ]
        print(f"| {view.replace('?corpus=', ', ')} | {' | '.join(f'{figure:.2f}' for figure in figures)} |")
    print("\n| Measure | Seconds |\n|---|--:|")
    for label, times in {
        "Seen before": [each["end"] for each in again],
        "Seen before a restart": [each["end"] for each in restarted],
        f"{VISITORS} visitors, each clicking about every 3 s": clicks,
        f"{VISITORS} visitors clicking in the same instant": burst,
    }.items():
        print(f"| {label}: 95th percentile | {np.quantile(times, 0.95):.2f} |")
    for choice, times in zip(choices, changed[::2], strict=True):
        print(f"| Don Quixote, new {choice}: result | {times['result']:.2f} |")
    print(f"\n{VISITORS} first visits at once take {max(together) / alone:.1f} times as long as one.")
    print(f"Errors: {errors + failures + more + most}. The server's memory after the crowd: {memory:.2f} GB.")


if __name__ == "__main__":
    main()
