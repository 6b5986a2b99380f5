"""The HTML report in a real browser."""

import html
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

BEFORE = Path(__file__).parents[2] / "examples/antigravity-upgrade/before"

# The report allows no script, so a page around it takes the measurements.
FRAME = """<iframe src="report.html" width="380" height="800"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document;
  const paint = selector => frames[0].getComputedStyle(page.querySelector(selector)).backgroundColor;
  const lost = page.querySelector(".lost");
  document.querySelector("pre").textContent = JSON.stringify({
    lost: [...lost.parentNode.cells].map(cell => cell.firstChild.textContent),
    lostIsInView: lost.getBoundingClientRect().right <= 380,
    colours: {page: paint("body"), uncovered: paint(".lost"), guarded: paint("td.guarded")},
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    date: page.querySelector(".timeline .date").innerText,
    marked: page.querySelector("article.error mark").innerText,
    fetched: frames[0].performance.getEntriesByType("resource").length,
  });
};
</script>"""


@pytest.mark.tools
@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_a_preview_on_a_narrow_screen(run, tmp_path, scheme):
    run("--preview 09-2026 --today 2026-09-20 --format html --output", tmp_path / "report.html", BEFORE)
    (tmp_path / "frame.html").write_text(FRAME)
    command = [
        "chromium",
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
        *("--disable-component-update", "--disable-sync", "--allow-file-access-from-files", "--dump-dom"),
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        f"--blink-settings=preferredColorScheme={int(scheme == 'light')}",
        f"--user-data-dir={tmp_path / 'profile'}",
        (tmp_path / "frame.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom)[1]))
    colours = {name: [*map(int, re.findall(r"\d+", colour))] for name, colour in seen.pop("colours").items()}
    assert seen == {
        "lost": ["replace_file_content", "file-write", "guarded", "uncovered", "no"],
        "lostIsInView": True,
        "overflow": 0,
        "date": "2026-10-05",
        "marked": '".*_file"',
        "fetched": 0,
    }
    assert (max(colours["page"]) < 64) == (scheme == "dark")
    assert colours["uncovered"][0] > colours["uncovered"][1]
    assert colours["guarded"][0] < colours["guarded"][1]
