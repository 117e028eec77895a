"""What real pages see: how closely two screens agree, and what an idle one is sent."""

import json
import shutil
import statistics

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.demo_site import demo_site

SECONDS = 120
LEVELS_AN_HOUR = 6
PACKET_HEADERS = 70  # The socket's frame, TCP and IP.
PINGS_AN_HOUR = 180  # daphne's own, which a page does not see.

# Both pages are on this machine, so its date is a clock that they share.
NOTE_TURNS = """() => {
    window.turns = {};
    const countdown = document.querySelector('[data-show="countdown"]');
    const note = () => (turns[countdown.textContent] = Date.now());
    new MutationObserver(note).observe(countdown, {childList: true});
}"""


def open_screen(browser: Browser, url: str, received: list[int]) -> Page:
    page = browser.new_context().new_page()
    page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda text: received.append(len(text))),
    )
    page.goto(url)
    page.wait_for_timeout(3000)
    page.evaluate(NOTE_TURNS)
    return page


def main() -> None:
    received: list[int] = []
    with demo_site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tv = open_screen(browser, f"{site.url}{site.live}tv/", [])
        phone = open_screen(browser, f"{site.url}{site.live}", received)
        received.clear()
        phone.wait_for_timeout(1000 * SECONDS)
        one, other = (page.evaluate("turns") for page in (tv, phone))
        idle = sum(size + PACKET_HEADERS for size in received) * 3600 / SECONDS
        received.clear()
        site.press("next", site.host.get(f"{site.live}state.json").json()["clock"])
        phone.wait_for_timeout(1000)

    gaps = [abs(one[second] - other[second]) for second in one.keys() & other.keys()]
    new_level = max(received) + 2 * PACKET_HEADERS
    an_hour = idle + LEVELS_AN_HOUR * new_level + PINGS_AN_HOUR * PACKET_HEADERS
    figures = {"seconds_compared": len(gaps), "gap_p50_ms": statistics.median(gaps)}
    print(json.dumps(figures | {"gap_max_ms": max(gaps), "idle_kb_an_hour": round(an_hour / 1000)}))


if __name__ == "__main__":
    main()
