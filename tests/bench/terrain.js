// Prints the median seconds that a tight JavaScript loop takes over forest-terrain's heights.
const profile = Uint8Array.from({ length: 256 }, (_, i) => (i * 37) & 255);
const heights = new Uint16Array(800 * 600);

function generate(left, top) {
  let i = 0;
  for (let y = top; y < top + 600; ++y) {
    const first = profile[((27 * y) >> 7) & 255];
    for (let x = left; x < left + 800; ++x) {
      heights[i++] =
        first +
        profile[((13 * x + 26 * y) >> 7) & 255] +
        profile[((21 * x + 21 * y) >> 7) & 255] +
        profile[((22 * x + 11 * y) >> 7) & 255] +
        profile[((29 * x + y) >> 7) & 255];
    }
  }
}

const times = [];
for (let round = 0; round < 101; ++round) {
  const start = process.hrtime.bigint();
  generate(round * 31, round * 17);
  times.push(Number(process.hrtime.bigint() - start) / 1e9);
}
console.log(times.sort((a, b) => a - b)[50]);
