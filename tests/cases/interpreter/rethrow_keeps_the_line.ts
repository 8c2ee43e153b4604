function parse(text: string): number {
  if (text === "") throw new RangeError("empty");
  return Number(text);
}

function main() {
  try {
    return ["1", ""].map((text) => parse(text));
  } catch (error) {
    console.log("cleaning up");
    throw error;
  }
}
