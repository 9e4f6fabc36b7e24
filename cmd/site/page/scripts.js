// Starts the two scripts that run outside the page.

/** @typedef {{createScriptURL(name: string): string}} Policy */

/** @type {Policy} */
const locator = { createScriptURL: (name) => new URL(name, import.meta.url).href };

// A browser that knows Trusted Types starts a script only from an address that a policy has made.
/** @type {{createPolicy(name: string, rules: Policy): Policy} | undefined} */
const trustedTypes = Reflect.get(globalThis, "trustedTypes");
const policy = trustedTypes?.createPolicy("scripts", locator) ?? locator;

export function newWorker() {
  return new Worker(policy.createScriptURL("worker.js"), { type: "module" });
}

/** Has the browser keep the site for use offline, if it can. */
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register(policy.createScriptURL("../service-worker.js"));
  } catch {
    // Plain HTTP and some private windows have no service workers. The page does without.
  }
}
