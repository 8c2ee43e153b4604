import { expectException, label } from "submilli:test";
import { applyCredit } from "@acme/billing";

function main(): void {
    label("a credit is positive");
    expectException(() => applyCredit("cus_northwind", -1), "RangeError");

    label("a credit is whole cents");
    expectException(() => applyCredit("cus_northwind", 0.5), "RangeError");
}
