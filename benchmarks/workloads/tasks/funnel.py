import json

parsed = [json.loads(line) for line in events().split("\n")]
counts = {}
for event in parsed:
    counts[event["kind"]] = counts.get(event["kind"], 0) + 1
buyers = {e["user"] for e in parsed if e["kind"] == "buy"}
premium = sorted(key for key in buyers if customer(key)["tier"] == "premium")
{"counts": counts, "premium": premium}
