// The server's time, counted on performance.now(). The device's own date plays no part.

const SAMPLES_KEPT = 6;
const SLIP_MS = 1500;

/** @type {{offset: number, trip: number}[]} */
let samples = [];
let offset = 0;

export const serverTime = () => performance.now() + offset;

/** Whether a message's time says that this device slept, or that the server's time stepped. */
export const hasSlipped = (/** @type {number} */ sent) => Math.abs(serverTime() - sent) > SLIP_MS;

/** Go by one message until a round trip is measured. @param {number} sent @param {number} received */
export function assume(sent, received = performance.now()) {
  samples = [];
  offset = sent - received;
}

/** Take an answer to "what time is it?". The quickest recent round trip is the truest. */
export function measure(/** @type {number} */ asked, /** @type {number} */ answer) {
  const trip = performance.now() - asked;
  const sample = { offset: answer - asked - trip / 2, trip };
  // Two readings of one clock differ by no more than their trips allow. Otherwise it has moved.
  const agrees = (old) => Math.abs(old.offset - sample.offset) <= (old.trip + trip) / 2 + 20;
  samples = [...samples.filter(agrees), sample].slice(-SAMPLES_KEPT);
  offset = samples.reduce((best, each) => (each.trip < best.trip ? each : best)).offset;
}
