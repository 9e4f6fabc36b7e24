// Carries calls to "grundy serve". The static site has a file of its own in this one's place.

/** @param {string} name @param {object} question @param {AbortSignal} signal */
export async function post(name, question, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(question), signal });
    return { ok: response.ok, body: await response.json() };
  } catch {
    const message = 'the server does not answer; is "grundy serve" still running?';
    return { ok: false, body: { message, offline: true } };
  }
}
