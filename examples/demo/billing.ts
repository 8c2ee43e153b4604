import { check } from "submilli:security";

export interface Credit {
  customerId: string;
  /** In cents. */
  amount: number;
}

const CLASSES = new Map([
  ["cus_northwind", "premium"],
  ["cus_contoso", "standard"],
  ["cus_fabrikam", "premium"],
]);

/**
 * Add a goodwill credit to a customer's account.
 * @capability acme.com/credits.apply { customerId: string, customerClass: string, amount: number }
 */
export function applyCredit(customerId: string, amount: number): Credit {
  // The program cannot claim a class: the Package looks it up, and the Blueprint tests it.
  const customerClass = CLASSES.get(customerId) ?? "unknown";
  check("acme.com/credits.apply", { customerId, customerClass, amount });
  return { customerId, amount };
}
