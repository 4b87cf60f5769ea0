// A pack is a gzipped tar file, written by tools/packs.py. The interpreter's is one gzipped wasm file.

export type Bytes = Uint8Array<ArrayBuffer>;

const BLOCK = 512;
const decoder = new TextDecoder();

export function inflate(pack: Response): Response {
  return new Response(pack.body?.pipeThrough(new DecompressionStream("gzip")));
}

/** An ArrayBuffer is a pack that is inflated already. */
export async function unpack(pack: Bytes | ArrayBuffer): Promise<Map<string, Bytes>> {
  const tar = new Uint8Array(
    pack instanceof ArrayBuffer ? pack : await inflate(new Response(pack)).arrayBuffer(),
  );
  // Each field ends with a zero, unless it is full.
  const field = (start: number, length: number) =>
    text(tar.subarray(start, Math.min(start + length, tar.indexOf(0, start))));
  const files = new Map<string, Bytes>();
  for (let header = 0; tar[header]; ) {
    const name = [field(header + 345, 155), field(header, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(field(header + 124, 12), 8);
    const start = header + BLOCK;
    files.set(name, tar.subarray(start, start + size));
    header = start + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}

export async function compile(pack: Bytes | ArrayBuffer): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await inflate(new Response(pack)).arrayBuffer());
}

export function text(bytes: Bytes | undefined): string {
  return decoder.decode(bytes);
}

export function dataUrl(content: BlobPart, type: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([content], { type }));
  });
}

/** Run a CommonJS script from a pack, and return its exports. The name shows in stack traces. */
export function evaluate<Exports>(name: string, source: Bytes | undefined): Exports {
  const module = { exports: {} };
  new Function("module", "exports", `${text(source)}\n//# sourceURL=${name}`)(module, module.exports);
  return module.exports as Exports;
}
