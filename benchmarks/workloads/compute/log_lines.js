function main() {
    const pattern = /^(GET|POST) (\/\w+)\/\d+ (\d{3}) (\d+)ms$/;
    const slow = {};
    for (let i = 0; i < 5000; i++) {
        const line = `${i % 3 ? "GET" : "POST"} /area${i % 9}/${i} ${i % 11 ? 200 : 500} ${i % 700}ms`;
        const match = pattern.exec(line);
        if (match && match[3] === "200" && Number(match[4]) > 300) {
            slow[match[2]] = (slow[match[2]] ?? 0) + 1;
        }
    }
    return slow;
}
main();
