import assert from "node:assert/strict";
import { test } from "node:test";
import { addArmy, removeArmy, renameArmy, swapArmies } from "../../crates/caracole-explore/web/js/editor/edits.js";
import { CATALOGUE, describe } from "./engines.js";

const gameWith = (attacks, ...pieces) => describe({ game: { attacks, army: pieces.map((piece) => ({ piece })) } });
const namesIn = ({ game }) => game.army.map(({ name }) => name);

test("removing an army and adding one gives the game back", () => {
  const game = gameWith("others", "knight", "knight");
  assert.deepEqual(addArmy(describe(removeArmy(game, 1)), CATALOGUE.armies), game.spec);
});

test("an army that changes places keeps its name and its attacks", () => {
  const swapped = swapArmies(gameWith("011,001,000", "knight", "zebra", "camel"), 0, 1);
  assert.deepEqual([namesIn(swapped), swapped.game.attacks], [["Red", "Black", "Blue"], "001,101,000"]);
});

test("no two armies get one name", () => {
  const game = describe(swapArmies(gameWith("others", "knight", "zebra"), 0, 1));
  assert.deepEqual(namesIn(renameArmy(game, 1, "  ", CATALOGUE.armies)), ["Red", "Black"]);
  assert.throws(() => renameArmy(game, 1, "red ", CATALOGUE.armies), /Another army is called red/);
  assert.deepEqual(namesIn(addArmy(describe(removeArmy(game, 1)), CATALOGUE.armies)), ["Red", "Black"]);
});

test("an army takes its turns and its spiral with it when another leaves or joins", () => {
  const more = { turns: "1,3,2,3", spirals: "east,north,west-cw" };
  const game = gameWith("others", "knight", "zebra", "camel");
  game.spec.game.more = more;
  assert.deepEqual(removeArmy(game, 1).game.more, { turns: "1,2,2", spirals: "east,west-cw" });
  assert.deepEqual(addArmy(game, CATALOGUE.armies).game.more, { turns: "1,3,2,3,4", spirals: `${more.spirals},east` });
});
