// Every action. Each takes the state and some details, and returns the next state.

export * from "./box.js";
export * from "./explaining.js";
export * from "./game.js";
export * from "./growth.js";
export * from "./looking.js";
export * from "./proof.js";
export * from "./time.js";
