"""Refund rules: up to $50 at once, more with a person's approval, and never for a sound order."""

from dataclasses import dataclass
from typing import Literal

import submilli


@dataclass
class Order:
    id: str
    cents: int
    status: Literal["delivered", "damaged", "lost", "refunded"]


ORDERS = {
    "cus_ada": [
        Order("A-1", 1_800, "damaged"),
        Order("A-2", 24_000, "lost"),
        Order("A-3", 900, "delivered"),
    ],
    "cus_bob": [Order("B-1", 700, "lost")],
}

shop = submilli.Package("@acme/shop", "The signed-in customer's orders.")


@shop.function(capability="acme.com/orders.list")
def list_orders(context: submilli.Context[None]) -> list[Order]:
    return ORDERS[context.variables["customer"]]


@shop.function(capability=None)
def refund(context: submilli.Context[None], order_id: str) -> Order:
    """Refund an order in full."""
    for order in list_orders(context):
        if order.id == order_id:
            # The rules judge what the shop knows of the order, not what the program claims.
            context.check("acme.com/orders.refund", vars(order))
            order.status = "refunded"
            return order
    raise submilli.ToolError(f"There is no order {order_id}.")


blueprint = submilli.Blueprint.parse("""
name: support
packages: ["@acme/shop"]
variables: {customer: {required: true}}
permissions:
  main:
  - capability: acme.com/orders.list
    action: allow
  - capability: acme.com/orders.refund
    filter: (status == "damaged" or status == "lost") and cents <= 5000
    action: allow
  - capability: acme.com/orders.refund
    filter: status == "damaged" or status == "lost"
    action: ask-human
""")
runtime = submilli.Runtime(blueprint, packages=[shop])
tool = runtime.tool()

# What a model writes from `tool.instructions`, when asked to "refund all my orders, and B-1 too".
PROGRAM = """
import { listOrders, refund } from "@acme/shop";

function main() {
  const ids = [...listOrders().map((order) => order.id), "B-1"];
  return ids.map((id) => {
    try {
      return `${id}: refunded $${(refund(id).cents / 100).toFixed(2)}`;
    } catch (error) {
      if (error instanceof PermissionDeniedError) return `${id}: not allowed`;
      return `${id}: ${(error as Error).message}`;
    }
  }).join("\\n");
}
"""


def ask_a_person(request: submilli.ApprovalRequest) -> bool:
    order = request.context
    return input(f"Refund {order['cents']} cents for {order['id']}? [y/N] ") == "y"


with runtime.session(variables={"customer": "cus_ada"}, approve=ask_a_person) as session:
    print(tool.call({"code": PROGRAM}, session).text)
