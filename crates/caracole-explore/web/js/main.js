// Starts the page, and joins its parts.

import { App } from "./app.js";
import { find, onSubmit, tell } from "./dom.js";
import { usePalette } from "./draw/palette.js";
import { Stage } from "./draw/stage.js";
import { engineMaker } from "./engine.js";
import { watchGestures } from "./gestures.js";
import { startInspector } from "./inspector.js";
import { watchKeys } from "./keys.js";
import { startAbout } from "./panel/about.js";
import { startEditor } from "./panel/editor.js";
import { startGallery } from "./panel/gallery.js";
import { startLegend } from "./panel/legend.js";
import { startResult } from "./panel/result.js";
import { startSettings } from "./panel/settings.js";
import { startShare } from "./panel/share.js";
import { startWork } from "./panel/work.js";
import { Cancelled, Problem } from "./tasks.js";
import { startTheme } from "./theme.js";
import { Timeline } from "./timeline.js";

/** @import {Setup} from "./protocol.js" */
/** @import {Pair} from "./types.js" */

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Cancelled || reason instanceof Problem) event.preventDefault();
  if (!(reason instanceof Cancelled)) tell(reason instanceof Error ? reason.message : `${reason}`);
});
find("dismiss").onclick = () => tell("");

async function start() {
  /** @type {Stage | undefined} */
  let stage = undefined;
  startTheme(() => stage?.redraw());
  /** @type {Setup} */
  const setup = await (await fetch("start.json")).json();
  const makeEngine = await engineMaker(setup.engine);
  const desk = makeEngine();
  const catalogue = await desk.ask("catalogue", {});
  usePalette(catalogue.palette);
  const app = new App(makeEngine, desk, catalogue, setup.start ?? { spec: { game: catalogue.presets[0].game } });
  stage = new Stage(app);

  const [timeline, inspect] = [new Timeline(app, stage), startInspector(app, stage.redraw)];
  const point = (/** @type {Pair | null} */ pixel) => void inspect(pixel && app.camera.cellAt(pixel));
  watchGestures(app, stage.canvas, point);
  watchKeys(app, timeline, point);
  [startSettings, startAbout, startLegend, startResult, startEditor, startGallery, startWork].forEach((part) =>
    part(app),
  );
  startShare(app, stage);

  find("zoom-in").onclick = () => app.zoomBy(1);
  find("zoom-out").onclick = () => app.zoomBy(-1);
  find("fit").onclick = () => app.fit();
  find("open-help").onclick = () => find("help", HTMLDialogElement).showModal();
  onSubmit("go", async () => {
    const cell = await app.goTo(find("go-text", HTMLInputElement).value);
    find("board").focus({ preventScroll: true });
    await inspect(cell ?? null);
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
    };
  }
  addEventListener("popstate", () => app.followAddress());
  addEventListener("pagehide", () => [app.run, desk].forEach((part) => part?.close()));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  await app.followAddress();
}

start();
