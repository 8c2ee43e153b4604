"""A support agent's programs, run under a Blueprint that credits premium customers only."""

from pathlib import Path

import submilli

HERE = Path(__file__).parent

billing = submilli.Package.from_source("@acme/billing", (HERE / "billing.ts").read_text("utf-8"))
runtime = submilli.Runtime(submilli.Blueprint.load(HERE / "blueprint.yaml"), packages=[billing])


def show(title: str, program: str) -> None:
    print(f"\n== {title} ({program})\n")
    with runtime.session(root=HERE / "files") as session:
        result = session.run((HERE / program).read_text("utf-8"))
    print(result.text if result.error is None else result.error.message)
    print(f"\nGated calls: {len(result.calls)}")
    for call in result.calls:
        print(f"  {call.decision:5} {call.capability} {dict(call.context)}")


show("The agent credits the customers whose orders were late", "credit_late_orders.ts")
show("A second program misspells a field, so none of it runs", "misspelt.ts")
