function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

function main() {
  for (const time of [1772719629123, -1, -62198755200000, 253402300800000, -8.64e15, NaN]) {
    const date = new Date(time);
    console.log(attempt(() => date.toISOString()), JSON.stringify({ date }));
    console.log(`${date}`, "|", date.toDateString(), "|", date.toTimeString());
    console.log(date.toUTCString(), "|", date.toLocaleString(), "|", "on " + date);
  }
}
