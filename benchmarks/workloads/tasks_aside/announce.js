const TEMPLATE = "Dear {name}, shipping to {region} is now free on the {tier} plan.";
function send(key) {
    const { name, region, tier } = customer(key);
    const fields = { name, region, tier };
    const message = TEMPLATE.replace(/\{(\w+)\}/g, (_, field) => fields[field]);
    if (!notify(key, message))
        throw new Error(`${name} is unreachable`);
}
function main() {
    const failures = [];
    for (let n = 0; n < 20; n++) {
        try {
            send(`cus_${n}`);
        }
        catch (error) {
            failures.push(error.message);
        }
    }
    return { sent: 20 - failures.length, failures };
}
main();
