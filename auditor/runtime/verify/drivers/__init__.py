"""One driver for each agent that runs offline against a scripted model."""

from auditor.runtime.verify.drivers.base import Driver
from auditor.runtime.verify.drivers.claude_code import ClaudeCodeDriver
from auditor.runtime.verify.drivers.codex_cli import CodexCliDriver
from auditor.runtime.verify.drivers.copilot_cli import CopilotCliDriver
from auditor.runtime.verify.drivers.droid import DroidDriver
from auditor.runtime.verify.drivers.gemini_cli import GeminiCliDriver
from auditor.runtime.verify.drivers.qwen_code import QwenCodeDriver

DRIVERS: dict[str, Driver] = {
    driver.provider: driver
    for driver in (
        ClaudeCodeDriver(),
        CodexCliDriver(),
        GeminiCliDriver(),
        CopilotCliDriver(),
        QwenCodeDriver(),
        DroidDriver(),
    )
}
