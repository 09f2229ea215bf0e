import { testBuild } from "./explorer.js";
import { staticHost } from "./support.js";

if (process.env.SITE) testBuild("static", staticHost);
