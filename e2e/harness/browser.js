// Finds and launches the browsers, each at most once in a process.

import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import puppeteer from "puppeteer-core";

/** @import {Browser, LaunchOptions} from "puppeteer-core" */
/** @typedef {"chromium" | "firefox"} BrowserName */

const launchTimeout = 120_000; // milliseconds; a loaded machine needs more than the driver's default

/** @type {Record<BrowserName, {setting: string, commands: string[], options: LaunchOptions}>} */
const kinds = {
  chromium: {
    setting: "CHROMIUM",
    commands: ["chromium", "chromium-browser", "google-chrome"],
    options: {
      browser: "chrome",
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", // or each story loads two hidden pages more
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // it refuses to start as root otherwise
      ],
    },
  },
  firefox: {
    setting: "FIREFOX",
    commands: ["firefox-esr", "firefox"],
    options: {
      browser: "firefox",
      extraPrefsFirefox: {
        "dom.events.testing.asyncClipboard": true, // reading the clipboard needs no prompt
        // The driver's own preferences turn off updates, telemetry and safe browsing.
        "network.dns.disabled": true,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "dom.push.connection.enabled": false,
      },
    },
  },
};

/** @param {BrowserName} name */
function executable(name) {
  const { setting, commands } = kinds[name];
  const directories = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = commands.flatMap((command) => directories.map((directory) => path.join(directory, command)));
  return process.env[setting] || candidates.find(existsSync);
}

/** @param {BrowserName} name */
function advice(name) {
  return `this needs ${name} on PATH, or its path in the variable ${kinds[name].setting}`;
}

/** Returns the reason to skip a test in this browser, if there is one. CI skips nothing. @param {BrowserName} name */
export function reasonToSkip(name) {
  return executable(name) || process.env.CI === "true" ? undefined : advice(name);
}

/** @type {Partial<Record<BrowserName, Promise<Browser>>>} */
const running = {};

/** @param {BrowserName} name */
export function launch(name) {
  const executablePath = executable(name);
  if (!executablePath) throw new Error(advice(name));
  running[name] ??= puppeteer.launch({ ...kinds[name].options, executablePath, timeout: launchTimeout });
  return running[name];
}

after(() => Promise.allSettled(Object.values(running).map(async (browser) => (await browser).close())));
