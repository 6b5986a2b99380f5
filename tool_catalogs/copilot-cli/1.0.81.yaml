schema: 1
provider: copilot-cli
version: "1.0.81"
summary: toolArgs is an object, not JSON text; apply_patch is free-form again
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  apply_patch: {parameters: []}
behaviour: {arguments_as_text: false}
