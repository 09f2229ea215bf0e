// Starts the page, and joins its parts.

import { startBox } from "./box.js";
import { usePalette } from "./draw/palette.js";
import { Stage } from "./draw/stage.js";
import { startEditor } from "./editor/editor.js";
import { watchGestures } from "./gestures.js";
import { startInspector } from "./inspector.js";
import { watchKeys } from "./keys.js";
import { startMessages } from "./messages.js";
import { startOpening } from "./opening.js";
import { startAbout } from "./panel/about.js";
import { startAnalysis } from "./panel/analysis.js";
import { startGallery } from "./panel/gallery.js";
import { startGrain } from "./panel/grain.js";
import { startLegend } from "./panel/legend.js";
import { startRace } from "./panel/race.js";
import { startResult } from "./panel/result.js";
import { startSections } from "./panel/sections.js";
import { startSettings } from "./panel/settings.js";
import { startShare } from "./panel/share.js";
import { startTour } from "./panel/tour.js";
import { startWork } from "./panel/work.js";
import { Store } from "./state/store.js";
import { startTheme } from "./theme.js";
import { startTimeline } from "./timeline.js";
import { startToolbar, watchGoTo } from "./toolbar.js";
import { startAddress } from "./work/address.js";
import { connect } from "./work/channels.js";
import { Commands } from "./work/commands.js";
import { startPlayback } from "./work/playback.js";
import { Player } from "./work/player.js";

/** @import {App} from "./types.js" */

async function start() {
  const store = new Store();
  startMessages(store);
  const themeChanged = startTheme();
  const { makeEngine, start: opening, browser } = await connect();
  const player = new Player(store, makeEngine);
  const commands = new Commands(store, player, makeEngine);
  const catalogue = await commands.boardless.ask("catalogue", {});
  usePalette(catalogue.palette);

  /** @type {App} */
  const app = { store, player, commands, catalogue };
  const stage = new Stage(app);
  themeChanged.on(stage.redraw);
  startPlayback(store, player, stage);
  [watchGestures, watchKeys, startToolbar, startBox, startTimeline].forEach((part) => part(app));
  [startInspector, startWork, startOpening, startShare].forEach((part) => part(app));
  [startTour, startAbout, startSections, startSettings, startEditor].forEach((part) => part(app));
  [startGrain, startLegend, startRace, startResult, startAnalysis, startGallery].forEach((part) => part(app));

  // A page that is left may never come back, so it frees its boards. One that does plays its board again.
  addEventListener("pagehide", () => {
    store.act.lose("The page was left.");
    [player, commands].forEach((part) => part.close());
  });
  addEventListener("pageshow", ({ persisted }) => persisted && store.act.replay());

  const cells = opening?.cells ? BigInt(opening.cells) : undefined;
  const home = { spec: opening?.spec ?? { game: catalogue.presets[0].game }, cells, exact: Boolean(cells) };
  await startAddress(app, home, browser);
  return app;
}

watchGoTo(start());
