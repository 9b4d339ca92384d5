// scripts/build-sandbox.js fills these in.

/** The size in bytes of each file in python/. */
declare const PYTHON_FILE_SIZES: Record<string, number>;
/** For each top-level module, the files in python/ that must be downloaded before it is imported. */
declare const FILES_BY_MODULE: Record<string, string[]>;
/** The driver and the stand-in, by path. */
declare const PYTHON_SOURCES: Record<string, string>;
/** worker.js as a data: URL, since a module worker cannot start from a blob in an opaque origin. */
declare const WORKER_URL: string;
