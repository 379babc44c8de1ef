import type { Block, Cell, Lens } from '@ringi/app/lens';
import type { JSX } from 'preact';
import { compact, number } from '../text/format.ts';
import { Markdown } from '../text/markdown.tsx';
import { Agent, Badge, Figures, Notice, Table, Time } from '../ui/basics.tsx';
import { Chart } from '../ui/chart.tsx';
import { HtmlBlock } from './html.tsx';

const cellText = (cell: Cell): string => (cell === null ? '–' : String(cell));

function Content({ block, title }: { block: Block; title: string }): JSX.Element {
  switch (block.type) {
    case 'text':
      return <Markdown text={block.text} />;
    case 'figures':
      return <Figures items={block.items} />;
    case 'html':
      return <HtmlBlock html={block.html} title={title} />;
    case 'table': {
      const isNumeric = (column: number): boolean => block.rows.every((row) => typeof (row[column] ?? 0) === 'number');
      const numeric = block.columns.flatMap((_, column) => (isNumeric(column) ? column : []));
      return (
        <Table
          label={title}
          columns={block.columns}
          numeric={numeric}
          rows={block.rows.map((row) => row.map(cellText))}
        />
      );
    }
    case 'chart': {
      const say = (value: number): string => [number(value), block.unit].filter(Boolean).join(' ');
      return <Chart {...block} title={title} say={say} tick={compact} />;
    }
  }
}

export function LensCard({ lens }: { lens: Lens }): JSX.Element {
  return (
    <article class="card lens">
      <header class="row">
        <h2>{lens.title}</h2>
        <Badge>{lens.kind}</Badge>
        <span class="row end faint small">
          <Agent id={lens.by} /> version {lens.version} · <Time at={lens.time} />
        </span>
      </header>
      {lens.problem && <Notice tone="warn" title="This lens cannot be drawn." hint={lens.problem} />}
      {lens.blocks.map((block) => (
        <div class={`block block-${block.type}`}>
          {block.title && <h3>{block.title}</h3>}
          <Content block={block} title={block.title ?? lens.title} />
        </div>
      ))}
    </article>
  );
}
