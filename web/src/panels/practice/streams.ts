/** Waiting for a stream whose last value is its result. */

export async function lastOf<Value>(
  stream: AsyncIterable<Value | null>,
  onEach?: (value: Value) => void,
): Promise<Value> {
  let last: Value | null = null;
  for await (last of stream) if (last !== null) onEach?.(last);
  return last as Value;
}
