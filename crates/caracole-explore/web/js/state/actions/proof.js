// Actions about proofs, and about files, which may be proofs. A proof that is found arrives with `grew`.

import { canSeekProof } from "../derived.js";

/** @import {State} from "../state.js" */

/** @type {(state: State) => State} */
export const seekProof = (state) =>
  canSeekProof(state) ? { ...state, proof: "sought", cellsRead: 0, revealed: null, message: "" } : state;

/** @type {(state: State, searchedRings: number) => State} */
export const foundNoProof = (state, searchedRings) =>
  state.proof === "sought" ? { ...state, proof: "unfound", searchedRings } : state;

/** @type {(state: State, message: string) => State} */
export const searchFailed = (state, message) =>
  state.proof === "sought" ? { ...state, proof: "unasked", message } : state;

/** @type {(state: State, cellsRead: number) => State} */
export const readUpTo = (state, cellsRead) => ({ ...state, cellsRead });

/** @type {(state: State, name: string) => State} */
export const startReading = (state, name) => ({ ...state, reading: name, cellsRead: 0, message: "" });

/** @type {(state: State) => State} */
export const endReading = (state) => ({ ...state, reading: null });
