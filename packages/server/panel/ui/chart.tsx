import type { Series } from '@ringi/app/lens';
import { cut } from '@ringi/core/internals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { linePath, ticksFor } from './scale.ts';

export interface ChartProps {
  title: string;
  /** `step` is for totals, which change at a moment and then hold. */
  kind: 'bar' | 'line' | 'step';
  labels: string[];
  /** Where each label lies along the axis, rising. Evenly spaced unless given. */
  places?: number[];
  series: Series[];
  /** Drawn as a dashed line. */
  limit?: number;
  height?: number;
  say(value: number): string;
  tick(value: number): string;
}

const MARGIN = { top: 10, right: 12, bottom: 24, left: 52 };
const LETTER_WIDTH = 6.6;

/** Drawn at its real width, so that its text is the same size on a phone. */
export function Chart({
  title,
  kind,
  labels,
  places,
  series,
  limit,
  height = 220,
  say,
  tick,
}: ChartProps): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(300);
  const [pointed, setPointed] = useState<number>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width || 300));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const last = labels.length - 1;
  const values = series.flatMap((each) => each.values.filter((value) => value !== null));
  const ticks = ticksFor([...values, limit ?? 0], height > 150 ? 4 : 2);
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const inner = width - MARGIN.left - MARGIN.right;
  const band = inner / labels.length;
  const [start = 0, end = 0] = [places?.[0], places?.at(-1)];
  const x = (index: number): number =>
    MARGIN.left + (places ? (inner * ((places[index] ?? 0) - start)) / (end - start || 1) : band * (index + 0.5));
  const y = (value: number): number =>
    MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * ((high - value) / (high - low));

  const longest = Math.min(14, Math.max(...labels.map((label) => label.length)));
  const every = Math.ceil((longest * LETTER_WIDTH + 8) / band);
  const labelled = places ? [0, last] : labels.flatMap((_, index) => (index % every === 0 ? index : []));
  const bar = Math.min(36, (band * 0.76) / series.length);
  const index = Math.min(pointed ?? last, last);

  const point = ({ clientX }: PointerEvent): void => {
    const at = clientX - (box.current?.getBoundingClientRect().left ?? 0);
    const distances = labels.map((_, each) => Math.abs(x(each) - at));
    setPointed(distances.lastIndexOf(Math.min(...distances)));
  };
  const step = (event: KeyboardEvent): void => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    setPointed(Math.max(0, Math.min(last, to)));
  };

  const marks = ({ values: points }: Series, order: number): JSX.Element | (JSX.Element | false)[] => {
    if (kind === 'bar') {
      const offset = bar * (order - series.length / 2);
      return points.map(
        (value, at) =>
          value !== null && (
            <rect
              x={x(at) + offset}
              width={Math.max(0.5, bar * 0.9)}
              y={Math.min(y(0), y(value))}
              height={Math.abs(y(0) - y(value))}
              rx={2}
            />
          ),
      );
    }
    const path = linePath(
      points.map((value, at) => (value === null ? null : [x(at), y(value)])),
      kind === 'step',
    );
    const current = points[index] ?? null;
    return [
      kind === 'step' && <path class="area" d={`${path}V${y(0)}H${x(0)}Z`} />,
      <path class="line" d={path} />,
      current !== null && <circle cx={x(index)} cy={y(current)} r={3.5} />,
    ];
  };

  return (
    <figure
      ref={box}
      class="chart"
      tabIndex={0}
      aria-label={`${title}. The arrow keys read its values.`}
      onPointerMove={point}
      onPointerLeave={() => setPointed(undefined)}
      onKeyDown={step}
    >
      <svg height={height} aria-hidden="true">
        {ticks.map((value) => (
          <g class={value === 0 ? 'tick zero' : 'tick'}>
            <line x1={MARGIN.left} x2={width - MARGIN.right} y1={y(value)} y2={y(value)} />
            <text x={MARGIN.left - 8} y={y(value) + 4} text-anchor="end">
              {tick(value)}
            </text>
          </g>
        ))}
        {labelled.map((at) => (
          <text x={x(at)} y={height - 6} text-anchor={places ? (at === 0 ? 'start' : 'end') : 'middle'}>
            {cut(labels[at] ?? '', places ? 24 : Math.max(longest, Math.floor(band / LETTER_WIDTH) - 1))}
          </text>
        ))}
        {pointed !== undefined && <line class="cursor" x1={x(index)} x2={x(index)} y1={y(high)} y2={y(low)} />}
        {limit !== undefined && (
          <line class="limit" x1={MARGIN.left} x2={width - MARGIN.right} y1={y(limit)} y2={y(limit)} />
        )}
        {series.map((each, order) => (
          <g class={`series series-${order}`}>{marks(each, order)}</g>
        ))}
      </svg>
      <figcaption aria-live={pointed === undefined ? 'off' : 'polite'}>
        <span class="faint">{labels[index]}</span>
        {series.map(({ name, values: { [index]: value = null } }, order) => (
          <span class={`key series-${order}`}>
            {name} <strong>{value === null ? '–' : say(value)}</strong>
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
