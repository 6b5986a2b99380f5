"""One driver for each agent that runs offline against a scripted model."""

from auditor.runtime.verify.drivers.base import Driver
from auditor.runtime.verify.drivers.claude_code import ClaudeCode
from auditor.runtime.verify.drivers.codex_cli import CodexCli
from auditor.runtime.verify.drivers.copilot_cli import CopilotCli
from auditor.runtime.verify.drivers.droid import Droid
from auditor.runtime.verify.drivers.gemini_cli import GeminiCli
from auditor.runtime.verify.drivers.qwen_code import QwenCode

DRIVERS: dict[str, Driver] = {
    driver.provider: driver for driver in (ClaudeCode(), CodexCli(), GeminiCli(), CopilotCli(), QwenCode(), Droid())
}
