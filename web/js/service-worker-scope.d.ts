// TypeScript's types for workers cannot be loaded beside those for pages, so this declares the few that are used.

interface ServiceWorkerScope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate", listener: (event: { waitUntil(work: Promise<void>): void }) => void): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
}

// Defined by scripts/finish-site.js.
declare const APP_FOLDER: string;
declare const APP_FILES: string[];
