schema: 1
provider: qwen-code
version: "0.24.0"
released: 2026-09-16
summary: The project variables are left to bash, so they need double quotes
evidence: {kind: source, ref: the bundle of 0.24.0, date: 2026-12-26}
behaviour: {substitutes_folder: false}
