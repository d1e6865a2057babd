// A second Python, which does the slow jobs that the Controller's worker sends it through a port.
// An empty message ends it. A job's buffer goes back with its outcome, and brings the next job.

import { decodePicture } from "./pixels.js";
import { startPython, takeBytes } from "./python.js";

async function start(reads) {
  const { importModule, needOpenCV, needNetworks } = await startPython();
  if (reads) await Promise.all([needOpenCV(), needNetworks()]);
  return importModule("ui.browser.helping");
}

async function outcomeOf(copy, helping) {
  const job = helping.CopiedJob(copy);
  try {
    for (;;) {
      const outcome = job.attempt();
      if (outcome) return takeBytes(outcome, copy.buffer);
      job.give(...(await decodePicture(takeBytes(job.wanted), helping.ENOUGH, helping.MOST_PIXELS)));
    }
  } finally {
    job.destroy();
  }
}

self.onmessage = ({ data: { port, reads } }) => {
  const starting = start(reads);
  port.onmessage = async ({ data: copy }) => {
    if (!copy) return self.close();
    try {
      const outcome = await outcomeOf(copy, await starting);
      port.postMessage({ outcome }, [outcome.buffer]);
    } catch (error) {
      port.postMessage({ failure: error.message ?? `${error}` });
      self.close();
    }
  };
};
