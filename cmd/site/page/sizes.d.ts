/** The bytes of the engine, gzipped and not. The builder writes this module. */
export const sizes: { packed: number; plain: number };
