name: support
packages: ["@acme/billing"]
permissions:
  main:
    - capability: fs.read
      filter: path == "/tickets.csv"
      action: allow
    - name: small-credits-for-premium-customers
      capability: acme.com/credits.apply
      filter: customerClass == "premium" and amount <= 2000
      action: allow
