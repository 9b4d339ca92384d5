// Starts the worker. Each failure becomes an error event, which tells the page that the worker is lost.

// @ts-expect-error Trunk writes this module.
import run from "./toolsmith-worker.js";

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});
run();
