schema: 1
provider: gemini-cli
version: "0.21.3"
after: "0.20.0"
summary: Hooks no longer need tools.enableMessageBusIntegration to be switched on
evidence: {kind: source, ref: the packages of 0.20.0 and 0.21.3, date: 2027-01-02}
behaviour:
  switches: {tools.enableHooks: false, tools.enableMessageBusIntegration: true}
