/**
 * Splitting by itself leaves an everyday command with some twenty small chunks, and each costs more to open than to
 * run. This takes the chunks of such a build and returns rolldown's groups for a second one. `wanted` maps the name of
 * a merged chunk to the ends of its modules' paths; it also gets all that they import and no earlier chunk has.
 */
export function mergedGroups(chunks, wanted) {
  const byFile = new Map(chunks.map((chunk) => [chunk.fileName, chunk]));
  const taken = new Set(chunks.filter((chunk) => chunk.name === 'bin'));
  return Object.entries(wanted).map(([name, suffixes]) => {
    const reached = new Set(
      suffixes.map((suffix) => {
        const holder = chunks.find((chunk) => chunk.moduleIds?.some((id) => id.replaceAll('\\', '/').endsWith(suffix)));
        if (!holder) throw new Error(`No chunk holds ${suffix}.`);
        return holder;
      }),
    );
    for (const chunk of reached) for (const file of chunk.imports) if (byFile.has(file)) reached.add(byFile.get(file));
    const own = [...reached].filter((chunk) => !taken.has(chunk));
    for (const chunk of own) taken.add(chunk);
    const modules = new Set(own.flatMap((chunk) => chunk.moduleIds));
    return { name, test: (id) => modules.has(id), includeDependenciesRecursively: false };
  });
}
