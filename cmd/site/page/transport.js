// Carries calls to the engine in a worker. It takes the place of the file that carries them to "grundy serve".

import { DownloadError, loadModule } from "./download.js";
import { Engine } from "./engine.js";
import { keepOffline } from "./scripts.js";
import { showFailure, showProgress, showReady } from "./status.js";

/** @import {Reply} from "./engine.js" */

/** @type {Promise<Engine | Reply> | undefined} the engine, or else the reply to every call */
let loading;

function load() {
  return (loading ??= loadModule(showProgress).then(loaded, failed));
}

/** @param {WebAssembly.Module} module */
function loaded(module) {
  showReady();
  keepOffline(); // only now, so that it finds the engine in the browser's cache
  return new Engine(module);
}

/** @param {Error} error @returns {Reply} */
function failed(error) {
  const offline = error instanceof DownloadError;
  if (offline) {
    loading = undefined; // the next call tries again
    showFailure(`The engine could not be downloaded: ${error.message}.`, load);
  } else {
    showFailure(`The engine cannot run in this browser: ${error.message}.`, () => location.reload());
  }
  return { ok: false, body: { message: "the engine is not loaded", offline } };
}

/** @param {string} name @param {object} question @param {AbortSignal} signal @returns {Promise<Reply>} */
export async function post(name, question, signal) {
  const engine = await load();
  return engine instanceof Engine ? engine.call(name, question, signal) : engine;
}

showProgress(0);
load();
