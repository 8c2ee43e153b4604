const DAY = 24 * 60 * 60 * 1000;
function main() {
    const start = new Date("2000-01-01").getTime();
    const unlucky = [];
    let workdays = 0;
    for (let n = 0; n < 10000; n++) {
        const day = new Date(start + n * DAY);
        const weekday = day.getUTCDay();
        if (weekday >= 1 && weekday <= 5)
            workdays++;
        if (weekday === 5 && day.getUTCDate() === 13)
            unlucky.push(day.toISOString().slice(0, 10));
    }
    return { workdays, unlucky };
}
main();
