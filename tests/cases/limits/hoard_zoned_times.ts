function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(Temporal.Instant.fromEpochMilliseconds(i).toZonedDateTimeISO("UTC"));
}
