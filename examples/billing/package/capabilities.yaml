namespace: acme
provides:
- name: acme.com/credits.apply
  description: Add a goodwill credit to a customer's account.
  fields:
    amount:
      type: number
    customerClass:
      type: string
    customerId:
      type: string
requires:
- capability: http.get
  filter: host == "127.0.0.1"
- capability: http.post
  filter: host == "127.0.0.1"
- capability: secrets.get
  filter: name == "BILLING_API_KEY"
