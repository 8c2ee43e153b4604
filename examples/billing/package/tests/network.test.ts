import { applyCredit } from "@acme/billing";

function main(): void {
    assert(applyCredit("cus_northwind", 100).amount === 100, "the API records the amount");
}
