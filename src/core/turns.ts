/** Gives a function that starts each piece of work once all those before it have settled. */
export function takingTurns(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = Promise.allSettled([result]).then(() => undefined);
    return result;
  };
}
