# Your hospital's rules, laid over the shipped pack, so that an upgrade never touches your changes.
#   chartsift rules check site.yaml                      checks it, and runs its examples
#   chartsift explain "some text" --rules site.yaml      shows what it finds, and why
format: 1
extends: [ssi]

concepts:
  # pus:
  #   add: {terms: [pyorrhea]}
  #   examples:
  #     - {text: Pyorrhea from the incision., expect: [pus]}
