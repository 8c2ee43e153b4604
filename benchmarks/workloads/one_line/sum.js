function main() { return 1 + 2; }
main();
