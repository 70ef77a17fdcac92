/** What wasm-bindgen makes of the Rust library. The exports are in src/screens/app/page.rs. */
declare module "program" {
  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function run(): void;
  export function work(name: string, input: string): string | undefined;
  export function journal(battle: string, seed: number, isStrong?: boolean): string | undefined;
}

/** These are filled in by pack.ts. */
declare const WORKER_SOURCE: string;
declare const PROGRAM_PARTS: number;
declare const VERSION: string;
