import type { Brief, Context, Operation } from '@ringi/app';

/** Gives `brief` its `--by`, which starts an agent, as the package that declares it cannot. */
export const withWrittenBrief = (free: Operation): Operation =>
  free.name !== 'brief'
    ? free
    : {
        ...free,
        input: {
          ...free.input,
          by: {
            type: 'string',
            only: 'local',
            summary: 'Add prose by this Mind or host: one paid turn, if anything is new',
          },
        },
        async load() {
          const brief = (await free.load()) as (context: Context, input: object) => Promise<Brief>;
          return async (context: Context, { by, ...input }: { by?: string }) => {
            if (by === undefined) return brief(context, input);
            const { writtenBrief } = await import('./handlers/written-brief.ts');
            return writtenBrief(context, { by, ...input }, () => brief(context, input));
          };
        },
      };
