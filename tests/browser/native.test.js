import { testBuild, testFiles } from "./explorer.js";
import { nativeServer } from "./support.js";

testBuild("native", nativeServer);
testFiles();
