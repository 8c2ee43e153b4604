function main() {
    const { name, tier, region } = customer("cus_42");
    return `${name} is a ${tier} customer in ${region.toUpperCase()}.`;
}
main();
