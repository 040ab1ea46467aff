// Lends the engine new stacks, in a browser that can switch them, so that it can recurse deeply.

interface Switching {
  Suspending: new (work: () => Promise<void>) => WebAssembly.ImportValue;
  promising: (work: () => void) => () => Promise<void>;
}

const { Suspending, promising } = WebAssembly as Partial<Switching>;

export const switchesStacks = Suspending !== undefined;

/** Gives a function that runs one of the module's own, so that it may switch stacks. */
export function switching(work: () => void): () => Promise<void> | void {
  return promising?.(work) ?? work;
}

/** The glue has no way to mark an import as one that suspends, so the mark is put on as the module is instantiated. */
export function markImport(resume: () => () => void): void {
  // Scripts all run on one stack, so this call must leave it before the next begins.
  const goOn = (): Promise<void> => Promise.resolve().then(switching(resume()));
  const instantiate = WebAssembly.instantiate.bind(WebAssembly);
  WebAssembly.instantiate = ((module: WebAssembly.Module, imports: WebAssembly.Imports) => {
    for (const functions of Object.values(imports)) {
      const name = Object.keys(functions).find((name) => name.includes("switchStacks"));
      if (name && Suspending) functions[name] = new Suspending(goOn);
    }
    return instantiate(module, imports);
  }) as typeof WebAssembly.instantiate;
}
