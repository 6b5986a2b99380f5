schema: 1
provider: gemini-cli
version: "0.40.0"
summary: update_topic is offered by default
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  update_topic: {availability: default}
