// The page's own small types. What the engine sends and takes is in protocol.d.ts.

/** @typedef {[bigint, bigint]} Cell */
/** @typedef {[number, number]} Pair */

export {};
