/** Round numbers that span the values and zero, in about `steps` steps. */
export function ticksFor(values: number[], steps: number): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = high / steps - low / steps;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 2.5, 5].find((each) => each * power >= rough) ?? 10) * power;
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  if (!Number.isFinite(last - first)) return [0, 1];
  return Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/** A null leaves a gap. A point with a gap on both sides still shows, as a dot. */
export const linePath = (points: ([x: number, y: number] | null)[], stepped: boolean): string =>
  points
    .map((point, index) => {
      if (!point) return '';
      const [x, y] = point;
      if (!points[index - 1]) return `M${x} ${y}h0`;
      return stepped ? `H${x}V${y}` : `L${x} ${y}`;
    })
    .join('');
