import { get, post } from "submilli:http";
import secrets from "submilli:secrets";
import { check } from "submilli:security";
import { baseUrl } from "./config";

/** A credit applied to a customer's account. */
export interface Credit {
    /** The customer credited. */
    customerId: string;
    /** Amount in cents. */
    amount: number;
}

/**
 * Add a goodwill credit to a customer's account.
 * @param customerId The customer's id in the billing system, such as `cus_northwind`.
 * @param amount The credit, in cents; must be positive.
 * @returns The credit as recorded.
 * @capability acme.com/credits.apply { customerId: string, customerClass: string, amount: number }
 */
export function applyCredit(customerId: string, amount: number): Credit {
    requireCents(amount);
    const customerClass = lookUpClass(customerId);
    check("acme.com/credits.apply", { customerId, customerClass, amount });

    const response = post(baseUrl + customerPath(customerId) + "/credits", { amount }, credentials());
    response.throwForStatus();
    return response.json() as Credit;
}

// The class comes from the billing system, so a program cannot claim another.
function lookUpClass(customerId: string): string {
    const response = get(baseUrl + customerPath(customerId), credentials());
    response.throwForStatus();
    return (response.json() as { class: string }).class;
}

function requireCents(amount: number): void {
    if (!Number.isInteger(amount) || amount <= 0) {
        throw new RangeError("a credit is a positive, whole number of cents");
    }
}

function customerPath(customerId: string): string {
    return "/customers/" + encodeURIComponent(customerId);
}

function credentials(): Map<string, string> {
    const key = secrets.get("BILLING_API_KEY");
    if (key === null) {
        throw new Error("BILLING_API_KEY has no value");
    }
    return new Map([["Authorization", "Bearer " + key]]);
}
