kind: blueprint
name: support
allow_insecure_http: true # The sample API has no certificate.

variables:
  customerId: {required: true}
secrets:
  BILLING_API_KEY:
    harness: {required: true}
packages:
- '@acme/billing'

default: deny
permissions:
  main:
  - capability: acme.com/credits.apply
    filter: customerId == ${vars.customerId} and customerClass == "premium" and amount <= 2000
    action: allow
  '@acme/billing':
  - capability: http.get
    filter: host == "127.0.0.1"
    action: allow
  - capability: http.post
    filter: host == "127.0.0.1"
    action: allow
  - capability: secrets.get
    filter: name == "BILLING_API_KEY"
    action: allow
