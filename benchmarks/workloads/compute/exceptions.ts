function validate(quantity: number): number {
  if (quantity % 4 === 0) throw new RangeError(`bad quantity ${quantity}`);
  return quantity * 2;
}

function main() {
  let total = 0;
  let complaints = 0;
  for (let i = 0; i < 20000; i++) {
    try {
      total += validate(i);
    } catch (error) {
      complaints += (error as Error).message.length;
    }
  }
  return [total, complaints];
}
