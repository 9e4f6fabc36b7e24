/** From Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  exit(code: number): void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

// Shared with ../engine/main.go.
declare function startCall(id: number, name: string, json: string): void;
declare function cancelCall(id: number): void;
declare var finishCall: (id: number, ok: boolean, json: string) => void;

/** The builder puts this at the head of service-worker.js. */
declare const release: { folder: string; files: string[] };
