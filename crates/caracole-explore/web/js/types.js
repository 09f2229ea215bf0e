// The page's own small types. What the engine sends and takes is in protocol.d.ts.

/** @import {Catalogue} from "./protocol.js" */
/** @import {Store} from "./state/store.js" */
/** @import {Commands} from "./work/commands.js" */
/** @import {Player} from "./work/player.js" */

/** @typedef {{store: Store, player: Player, commands: Commands, catalogue: Catalogue}} App What each part is given. */
/** @typedef {[bigint, bigint]} Cell */
/** @typedef {[number, number]} Pair */

export {};
