export interface PageInput<Place = number> {
  /** 0 for all. */
  limit?: number;
  after?: Place;
}

/** The first `limit` items, and if there are more, the `after` that lists them. `read` takes no limit for all. */
export function pageOf<Item, Place>(
  limit: number | undefined,
  read: (limit: number | undefined) => Item[],
  placeOf: (item: Item) => Place,
): [items: Item[], next: Place | undefined] {
  const found = read(limit ? limit + 1 : undefined);
  if (!limit || found.length <= limit) return [found, undefined];
  return [found.slice(0, limit), placeOf(found[limit - 1] as Item)];
}

export const byPosition = ({ position }: { position: number }): number => position;
